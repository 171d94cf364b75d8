import { History } from 'lucide-react'
import { can, inBeta, staffOnly } from '#shared/access.ts'
import { defineMessages } from '#shared/messages.ts'
import type { WebFeature } from '#ui/screens/screen.ts'

const title = defineMessages('activity.titles', {
  en: { activity: 'Activity log', tab: 'Activity', audit: 'Audit log' },
})

export const activityWeb: WebFeature = {
  screens: [
    {
      name: 'activity',
      path: '/settings/activity',
      title: title('activity'),
      tabTitle: title('tab'),
      access: inBeta(can('read', 'account')),
      icon: History,
      frame: 'settings',
      load: () => import('./activity-screen.tsx'),
    },
    {
      name: 'staff-audit-log',
      path: '/staff/audit-log',
      title: title('audit'),
      access: staffOnly,
      icon: History,
      menu: 'main',
      group: 'system',
      load: () => import('./audit-screen.tsx'),
    },
  ],
}

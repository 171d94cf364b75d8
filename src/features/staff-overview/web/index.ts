import { House } from 'lucide-react'
import { anyStaff } from '#shared/access.ts'
import { defineMessages } from '#shared/messages.ts'
import type { WebFeature } from '#ui/screens/screen.ts'

const title = defineMessages('staff-overview.titles', { en: { overview: 'Overview' } })

export const staffOverviewWeb: WebFeature = {
  screens: [
    {
      name: 'staff-home',
      path: '/staff',
      title: title('overview'),
      access: anyStaff,
      icon: House,
      menu: 'main',
      load: () => import('./overview-screen.tsx'),
    },
  ],
}

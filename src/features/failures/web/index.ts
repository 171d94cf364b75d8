import { TriangleAlert } from 'lucide-react'
import { staffIn } from '#shared/access.ts'
import { defineMessages } from '#shared/messages.ts'
import type { WebFeature } from '#ui/screens/screen.ts'

const title = defineMessages('failures.titles', {
  en: { failures: 'Failed work', tasks: 'Tasks', jobs: 'Jobs' },
})
const tab = { access: staffIn('operations'), frame: 'staff-failures' }

export const failuresWeb: WebFeature = {
  screens: [
    {
      ...tab,
      name: 'staff-failures',
      path: '/staff/failures',
      title: title('failures'),
      tabTitle: title('tasks'),
      icon: TriangleAlert,
      menu: 'main',
      group: 'infrastructure',
      load: () => import('./tasks-screen.tsx'),
    },
    {
      ...tab,
      name: 'staff-failed-jobs',
      path: '/staff/failures/jobs',
      title: title('jobs'),
      parent: 'staff-failures',
      load: () => import('./jobs-screen.tsx'),
    },
  ],
  frames: [{ name: 'staff-failures', load: () => import('./frame.tsx') }],
}

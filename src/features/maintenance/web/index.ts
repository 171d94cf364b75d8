import { Wrench } from 'lucide-react'
import { staffIn } from '#shared/access.ts'
import { defineMessages } from '#shared/messages.ts'
import type { WebFeature } from '#ui/screens/screen.ts'

const title = defineMessages('maintenance.titles', { en: { maintenance: 'Maintenance' } })

export const maintenanceWeb: WebFeature = {
  screens: [
    {
      name: 'staff-maintenance',
      path: '/staff/maintenance',
      group: 'system',
      title: title('maintenance'),
      access: staffIn('operations'),
      icon: Wrench,
      menu: 'main',
      load: () => import('./maintenance-screen.tsx'),
    },
  ],
}

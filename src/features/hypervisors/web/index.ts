import { Server } from 'lucide-react'
import { staffIn } from '#shared/access.ts'
import { defineMessages } from '#shared/messages.ts'
import type { WebFeature } from '#ui/screens/screen.ts'

const title = defineMessages('hypervisors.titles', { en: { hosts: 'Hypervisors' } })

export const hypervisorsWeb: WebFeature = {
  screens: [
    {
      name: 'staff-hypervisors',
      path: '/staff/hypervisors',
      group: 'infrastructure',
      title: title('hosts'),
      access: staffIn('operations'),
      icon: Server,
      menu: 'main',
      load: () => import('./hypervisors-screen.tsx'),
    },
  ],
}

import { Network, Server } from 'lucide-react'
import { staffIn } from '#shared/access.ts'
import { defineMessages } from '#shared/messages.ts'
import type { WebFeature } from '#ui/screens/screen.ts'

const title = defineMessages('hypervisors.titles', { en: { hosts: 'Hypervisors', pools: 'IP pools' } })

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
    {
      name: 'staff-ip-pools',
      path: '/staff/ip-pools',
      group: 'infrastructure',
      title: title('pools'),
      access: staffIn('operations'),
      icon: Network,
      menu: 'main',
      load: () => import('./pools-screen.tsx'),
    },
  ],
}

import { Server } from 'lucide-react'
import { staffIn } from '#shared/access.ts'
import { defineMessages } from '#shared/messages.ts'
import type { WebFeature } from '#ui/screens/screen.ts'

const title = defineMessages('web-hosts.titles', { en: { hosts: 'Web hosts' } })
const shared = { access: staffIn('operations'), title: title('hosts') }

export const webHostsWeb: WebFeature = {
  screens: [
    {
      ...shared,
      name: 'staff-hosts',
      path: '/staff/hosts',
      icon: Server,
      menu: 'main',
      group: 'infrastructure',
      load: () => import('./hosts-screen.tsx'),
    },
    {
      ...shared,
      name: 'staff-host',
      path: '/staff/hosts/{id}',
      parent: 'staff-hosts',
      load: () => import('./host-screen.tsx'),
    },
  ],
}

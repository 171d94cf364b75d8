import { ArrowLeftRight } from 'lucide-react'
import { can } from '#shared/access.ts'
import { defineMessages } from '#shared/messages.ts'
import type { WebFeature } from '#ui/screens/screen.ts'

export { AssignedAddresses, prefetchAssigned } from './assigned-addresses.tsx'
export { NameDialog } from './name-dialog.tsx'

const title = defineMessages('reverse-dns.titles', { en: { reverse: 'Reverse DNS' } })

export const reverseDnsWeb: WebFeature = {
  screens: [
    {
      name: 'rdns-records',
      path: '/dns/reverse',
      title: title('reverse'),
      access: can('read', 'dns'),
      icon: ArrowLeftRight,
      frame: 'dns',
      load: () => import('./addresses-screen.tsx'),
    },
  ],
}

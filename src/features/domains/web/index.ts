import { Globe } from 'lucide-react'
import { can, staffOnly } from '#shared/access.ts'
import { defineMessages } from '#shared/messages.ts'
import type { WebFeature } from '#ui/screens/screen.ts'

const title = defineMessages('domains.titles', {
  en: { all: 'Domains', one: 'Domain', search: 'Find a domain', order: 'Order', endings: 'Domain endings' },
})
const access = can('read', 'services')

export const domainsWeb: WebFeature = {
  screens: [
    {
      name: 'domains',
      path: '/domains',
      title: title('all'),
      access,
      icon: Globe,
      menu: 'main',
      load: () => import('./domains-screen.tsx'),
    },
    {
      name: 'domain-search',
      path: '/domains/search',
      title: title('search'),
      access,
      parent: 'domains',
      load: () => import('./search-screen.tsx'),
    },
    {
      name: 'domain-order',
      path: '/domains/order',
      title: title('order'),
      access: can('write', 'orders'),
      parent: 'domains',
      load: () => import('./order-screen.tsx'),
    },
    {
      name: 'domain',
      path: '/domains/{id}',
      title: title('one'),
      access,
      parent: 'domains',
      load: () => import('./domain-screen.tsx'),
    },
    {
      name: 'staff-endings',
      path: '/staff/packages/endings',
      title: title('endings'),
      access: staffOnly,
      frame: 'staff-catalog',
      load: () => import('./endings-screen.tsx'),
    },
  ],
}

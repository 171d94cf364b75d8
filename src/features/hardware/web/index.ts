import { Boxes, ClipboardList, HardDrive, Package, Warehouse, type LucideIcon } from 'lucide-react'
import { loadServiceBilling } from '#features/renewals/web/index.ts'
import { can, staffIn } from '#shared/access.ts'
import { defineMessages } from '#shared/messages.ts'
import type { Screen, WebFeature } from '#ui/screens/screen.ts'

const title = defineMessages('hardware.titles', {
  en: {
    'enterprise-cloud': 'Enterprise cloud',
    'dedicated-servers': 'Dedicated servers',
    colocations: 'Colocation',
    other: 'Other services',
    overview: 'Overview',
    billing: 'Billing',
    orders: 'Work orders',
    inventory: 'Inventory',
  },
})

/** Each is a list, and a frame of the same name around a service's two tabs. */
const sections: [name: Parameters<typeof title>[0], path: `/${string}`, icon: LucideIcon][] = [
  ['enterprise-cloud', '/enterprise-cloud', Boxes],
  ['dedicated-servers', '/dedicated-servers', HardDrive],
  ['colocations', '/colocations', Warehouse],
  ['other', '/other-services', Package],
]
const access = can('read', 'services')
const forStaff = { access: staffIn('operations'), menu: 'main' } as const

export const hardwareWeb: WebFeature = {
  screens: [
    ...sections.flatMap(([name, path, icon]): Screen[] => [
      { name, path, icon, access, title: title(name), menu: 'main', load: () => import('./list-screen.tsx') },
      {
        name: `${name}-overview`,
        path: `${path}/{id}`,
        access,
        title: title('overview'),
        frame: name,
        load: () => import('./overview-screen.tsx'),
      },
      {
        name: `${name}-billing`,
        path: `${path}/{id}/billing`,
        access,
        title: title('billing'),
        frame: name,
        load: loadServiceBilling,
      },
    ]),
    {
      ...forStaff,
      name: 'staff-work-orders',
      path: '/staff/work-orders',
      group: 'infrastructure',
      title: title('orders'),
      icon: ClipboardList,
      load: () => import('./work-orders-screen.tsx'),
    },
    {
      ...forStaff,
      name: 'staff-inventory',
      path: '/staff/inventory',
      group: 'infrastructure',
      title: title('inventory'),
      icon: HardDrive,
      load: () => import('./inventory-screen.tsx'),
    },
  ],
  frames: sections.map(([name]) => ({ name, parent: name, load: () => import('./service-frame.tsx') })),
}

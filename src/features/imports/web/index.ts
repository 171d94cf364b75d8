import { Import } from 'lucide-react'
import { staffOnly } from '#shared/access.ts'
import { defineMessages } from '#shared/messages.ts'
import type { WebFeature } from '#ui/screens/screen.ts'

const title = defineMessages('imports.titles', {
  en: {
    all: 'Moving in',
    one: 'Import',
    whmcs: 'From WHMCS',
    cpanel: 'From cPanel',
    services: 'Imported services',
  },
})

export const importsWeb: WebFeature = {
  screens: [
    {
      name: 'staff-imports',
      path: '/staff/imports',
      title: title('all'),
      access: staffOnly,
      icon: Import,
      menu: 'main',
      group: 'system',
      load: () => import('./runs-screen.tsx'),
    },
    {
      name: 'staff-import-whmcs',
      path: '/staff/imports/whmcs',
      title: title('whmcs'),
      access: staffOnly,
      parent: 'staff-imports',
      load: () => import('./whmcs/whmcs-screen.tsx'),
    },
    {
      name: 'staff-import-cpanel',
      path: '/staff/imports/cpanel',
      title: title('cpanel'),
      access: staffOnly,
      parent: 'staff-imports',
      load: () => import('./cpanel-screen.tsx'),
    },
    {
      name: 'staff-import-services',
      path: '/staff/imports/services',
      title: title('services'),
      access: staffOnly,
      parent: 'staff-imports',
      load: () => import('./whmcs/services-screen.tsx'),
    },
    {
      name: 'staff-import',
      path: '/staff/imports/{id}',
      title: title('one'),
      access: staffOnly,
      parent: 'staff-imports',
      load: () => import('./run-screen.tsx'),
    },
  ],
}

import { ShieldCheck } from 'lucide-react'
import { siteTabs } from '#features/sites/web/index.ts'
import { can } from '#shared/access.ts'
import { defineMessages } from '#shared/messages.ts'
import type { WebFeature } from '#ui/screens/screen.ts'

const title = defineMessages('certificates.titles', {
  en: { all: 'SSL certificates', one: 'Certificate', tab: 'SSL' },
})

export const certificatesWeb: WebFeature = {
  screens: [
    {
      name: 'ssl',
      path: '/ssl',
      title: title('all'),
      access: can('read', 'services'),
      icon: ShieldCheck,
      menu: 'main',
      load: () => import('./certificates-screen.tsx'),
    },
    {
      name: 'ssl-certificate',
      path: '/ssl/{id}',
      title: title('one'),
      access: can('read', 'services'),
      parent: 'ssl',
      load: () => import('./certificate-screen.tsx'),
    },
    ...siteTabs({
      name: 'ssl',
      title: title('tab'),
      access: can('write', 'services'),
      load: () => import('./site-ssl-screen.tsx'),
    }),
  ],
}

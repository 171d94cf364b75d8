import { Plug } from 'lucide-react'
import { anyone, staffOnly } from '#shared/access.ts'
import { defineMessages } from '#shared/messages.ts'
import type { WebFeature } from '#ui/screens/screen.ts'

export { SetupNotice } from './setup-notice.tsx'

const title = defineMessages('setup.titles', { en: { setup: 'Setup' } })

export const setupWeb: WebFeature = {
  screens: [
    {
      name: 'first-run',
      path: '/setup',
      title: title('setup'),
      access: anyone,
      layout: 'storefront',
      load: () => import('./first-run-screen.tsx'),
    },
    {
      name: 'staff-setup',
      path: '/staff/setup',
      title: title('setup'),
      access: staffOnly,
      icon: Plug,
      menu: 'main',
      group: 'system',
      load: () => import('./checklist-screen.tsx'),
    },
  ],
}

import { LifeBuoy } from 'lucide-react'
import { staffOnly } from '#shared/access.ts'
import { defineMessages } from '#shared/messages.ts'
import type { WebFeature } from '#ui/screens/screen.ts'

const title = defineMessages('support-tiers.titles', { en: { tiers: 'Support tiers' } })

export const supportTiersWeb: WebFeature = {
  screens: [
    {
      name: 'staff-support-tiers',
      path: '/staff/support-tiers',
      title: title('tiers'),
      access: staffOnly,
      icon: LifeBuoy,
      menu: 'main',
      load: () => import('./tiers-screen.tsx'),
    },
  ],
}

import { LifeBuoy } from 'lucide-react'
import { staffIn } from '#shared/access.ts'
import { defineMessages } from '#shared/messages.ts'
import type { WebFeature } from '#ui/screens/screen.ts'

const title = defineMessages('support-tiers.titles', { en: { tiers: 'Support tiers' } })

export const supportTiersWeb: WebFeature = {
  screens: [
    {
      name: 'staff-support-tiers',
      path: '/staff/support-tiers',
      group: 'support',
      title: title('tiers'),
      access: staffIn('support'),
      icon: LifeBuoy,
      menu: 'main',
      load: () => import('./tiers-screen.tsx'),
    },
  ],
}

import { Percent } from 'lucide-react'
import { staffIn } from '#shared/access.ts'
import { defineMessages } from '#shared/messages.ts'
import type { WebFeature } from '#ui/screens/screen.ts'

export { TaxExemptionCard } from './exemption-card.tsx'
export { SellerCard } from './seller-card.tsx'

const title = defineMessages('tax.titles', { en: { rates: 'Tax rates' } })

export const taxWeb: WebFeature = {
  screens: [
    {
      name: 'staff-tax-rates',
      path: '/staff/tax-rates',
      title: title('rates'),
      access: staffIn('billing'),
      icon: Percent,
      menu: 'main',
      group: 'catalogue',
      load: () => import('./rates-screen.tsx'),
    },
  ],
}

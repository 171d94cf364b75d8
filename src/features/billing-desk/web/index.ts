import { BadgePercent, CircleAlert, ReceiptText } from 'lucide-react'
import { staffIn } from '#shared/access.ts'
import { defineMessages } from '#shared/messages.ts'
import type { WebFeature } from '#ui/screens/screen.ts'

const title = defineMessages('billing-desk.titles', {
  en: { invoices: 'Invoices', invoice: 'Invoice', matters: 'Billing issues', exemptions: 'Tax exemptions' },
})
const readers = staffIn('billing', 'support')
const linked = { access: staffIn('billing'), menu: 'main', group: 'billing' } as const

export const billingDeskWeb: WebFeature = {
  screens: [
    {
      ...linked,
      access: readers,
      name: 'staff-invoices',
      path: '/staff/invoices',
      title: title('invoices'),
      icon: ReceiptText,
      load: () => import('./invoices-screen.tsx'),
    },
    {
      name: 'staff-invoice',
      path: '/staff/invoices/{id}',
      title: title('invoice'),
      access: readers,
      parent: 'staff-invoices',
      load: () => import('./invoice-screen.tsx'),
    },
    {
      ...linked,
      name: 'staff-billing-issues',
      path: '/staff/billing',
      title: title('matters'),
      icon: CircleAlert,
      load: () => import('./matters-screen.tsx'),
    },
    {
      ...linked,
      name: 'staff-tax-exemptions',
      path: '/staff/tax-exemptions',
      title: title('exemptions'),
      icon: BadgePercent,
      load: () => import('./exemptions-screen.tsx'),
    },
  ],
}

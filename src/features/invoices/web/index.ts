import { ReceiptText } from 'lucide-react'
import { can } from '#shared/access.ts'
import { defineMessages } from '#shared/messages.ts'
import type { WebFeature } from '#ui/screens/screen.ts'

export { InvoiceDocument } from './invoice-document.tsx'
export { RecentInvoices } from './recent-invoices.tsx'
export { prefetchSpending, SpendingChart } from './spending-chart.tsx'

const title = defineMessages('invoices.titles', { en: { invoices: 'Invoices', invoice: 'Invoice' } })

export const invoicesWeb: WebFeature = {
  screens: [
    {
      name: 'invoices',
      path: '/billing/invoices',
      title: title('invoices'),
      access: can('read', 'invoices'),
      icon: ReceiptText,
      frame: 'billing',
      load: () => import('./invoices-screen.tsx'),
    },
    {
      name: 'invoice',
      path: '/billing/invoices/{id}',
      title: title('invoice'),
      access: can('read', 'invoices'),
      parent: 'invoices',
      load: () => import('./invoice-screen.tsx'),
    },
  ],
}

import { CreditCard } from 'lucide-react'
import { can } from '#shared/access.ts'
import { defineMessages } from '#shared/messages.ts'
import type { WebFeature } from '#ui/screens/screen.ts'

export { cardExpiry, cardName } from './cards.ts'
export { PayDialog, useConfirmedPayment } from './pay-dialog.tsx'
export { PaymentForm } from './payment-form.tsx'
export { TransferInstructions } from './transfer-instructions.tsx'

const title = defineMessages('payments.titles', { en: { payments: 'Payments', info: 'Payment info' } })

export const paymentsWeb: WebFeature = {
  screens: [
    {
      name: 'payment-info',
      path: '/billing/payment-info',
      title: title('info'),
      access: can('read', 'creditcards'),
      icon: CreditCard,
      frame: 'billing',
      load: () => import('./payment-info-screen.tsx'),
    },
    {
      name: 'payments',
      path: '/billing/payments',
      title: title('payments'),
      access: can('read', 'payments'),
      icon: CreditCard,
      frame: 'billing',
      load: () => import('./payments-screen.tsx'),
    },
  ],
}

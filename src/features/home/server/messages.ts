import { defineMessages } from '#shared/messages.ts'

export const t = defineMessages('home-notices', {
  en: {
    setupFailed: 'We could not set up {{nickname}}, so its order was cancelled and refunded.',
    orderHeld: 'Our staff are checking your order of {{description}} before it goes ahead.',
    orderUnpaid: 'Your order of {{description}} is waiting for payment.',
    invoiceOverdue: 'Invoice {{invoice}} is overdue.',
  },
})

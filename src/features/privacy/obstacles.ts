import { defineMessages } from '#shared/messages.ts'

export const obstacleText = defineMessages('privacy.obstacles', {
  en: {
    services: 'A service has not ended.',
    resources: 'A site, server, domain or address is still in use.',
    zones: 'A DNS zone is still served.',
    invoices: 'An invoice is open.',
    money: 'A payment, refund or dispute is not settled, or the customer is owed credit or commission.',
    work: 'A task is still running.',
  },
})

import { defineMessages } from '#shared/messages.ts'

export const t = defineMessages('order-reviews.server', {
  en: {
    'reason.pending': 'Another order of this account is waiting for review.',
    'reason.rejected': 'The last order of this account that was reviewed was rejected.',
    'reason.total': 'The total is above {{limit}}.',
    'reason.purchases': 'Purchases in the 24 hours before: {{number}}.',
    'reason.declines': 'Declined payments in the 24 hours before: {{number}}.',
    'reason.country': 'The billing address is in {{country}}.',
    'reason.email': 'The account holder’s address is {{email}}.',
    'reason.unverified': 'The account holder’s address is not verified.',
    pendingSubject: 'We are checking your order',
    pendingText:
      'Our staff are checking your order of {{description}} before it goes ahead. You need do nothing.',
    approvedSubject: 'Your order is going ahead',
    approvedText: 'We have checked your order of {{description}}, and it is going ahead now.',
    rejectedSubject: 'We could not accept your order',
    rejectedText:
      'We could not accept your order of {{description}}. Anything that you paid for it is given back. If you think that this is a mistake, answer this mail.',
  },
})

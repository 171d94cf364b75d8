import { defineMessages } from '#shared/messages.ts'

export const t = defineMessages('staff-overview', {
  en: {
    title: 'Overview',
    calm: 'Nothing is waiting for you.',
    busy: 'Some things are waiting for you.',
    customers: 'Customers',
    newCustomers: '{{number}} new in 30 days',
    services: 'Active services',
    suspended: '{{number}} suspended',
    waiting: 'Waiting for you',
    attention: 'Needs attention',
    clear: 'Clear',
    'queue.tickets': 'Tickets',
    'queueText.tickets': 'Customers who are waiting for an answer',
    'queue.work-orders': 'Work orders',
    'queueText.work-orders': 'Hardware to deliver or change',
    'queue.payouts': 'Partner payouts',
    'queueText.payouts': 'Started, and not yet confirmed as sent',
  },
})

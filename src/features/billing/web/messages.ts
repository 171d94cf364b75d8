import { defineMessages } from '#shared/messages.ts'

export const t = defineMessages('billing', {
  en: {
    unpaid_one: 'An invoice is unpaid',
    unpaid_other: '{{count}} invoices are unpaid',
    payAll: 'Pay {{amount}}',
    next: 'Next invoice, on {{date}}',
    nextTotal: 'Total',
    credit: 'Credit',
    creditNote: 'Held on your account',
    cards: 'Cards on file',
    noCards: 'The card that you pay with at checkout is kept here.',
    currency: 'Currency',
    currencyText: 'Prices are in {{currency}}. You can change that until your first invoice or credit.',
    payIn: 'Pay in',
    useCurrency: 'Use this currency',
    primary: 'Primary',
    hidden: 'No balance to show',
    hiddenText: 'Your role does not include invoices or cards. The tabs above have what it does include.',
  },
})

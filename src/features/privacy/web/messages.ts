import { defineMessages } from '#shared/messages.ts'

export const t = defineMessages('privacy', {
  en: {
    yourData: 'Your data',
    yourDataText:
      'Get all that is stored about this account as one file. To have it erased, cancel your services and ask support. Invoices and payments are kept, as tax law requires.',
    download: 'Download the data',
    holderOnly: "Only the account's holder can do this.",
    personalData: 'Personal data',
    erase: 'Erase',
    eraseTitle: "Erase this customer's personal data?",
    eraseText:
      'Logins, addresses, tickets, backups and settings are deleted for good. Invoices, payments and the ledger are kept.',
    eraseConfirm: 'Erase for good',
    erased: 'Erased on {{date}}. The books are kept.',
    obstacles: 'It cannot be erased yet:',
  },
})

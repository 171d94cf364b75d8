import { defineMessages } from '#shared/messages.ts'

export const t = defineMessages('imports.services', {
  en: {
    title: 'Imported services',
    text: 'Services from WHMCS run on their old servers until you give them a site here.',
    empty: 'No imported services',
    emptyText: 'The services of a WHMCS import are listed here.',
    search: 'Search by name, customer, server or username',
    service: 'Service',
    server: 'Old server',
    price: 'Price',
    perTerm_one: '{{price}} a month',
    perTerm_other: '{{price}} for {{count}} months',
    nextBill: 'Next bill',
    site: 'Site',
    anyPlace: 'With or without a site',
    old: 'Without a site',
    here: 'With a site',
    give: 'Give it a site',
    giveTitle: 'Give {{nickname}} a site',
    giveText:
      'It becomes a plan with an empty site, and keeps its price, term and next bill date. The package sets its allowances, and the fees for use beyond them.',
    notCutOver: 'Cut over from WHMCS first',
    notActive: 'Resume the service first',
    package: 'Package',
    choose: 'Choose a package',
    app: 'App',
    location: 'Location',
    create: 'Create the site',
    started: 'The site is being set up',
    fill: 'Import its archive',
  },
})

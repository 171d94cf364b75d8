import { defineMessages } from '#shared/messages.ts'

export const t = defineMessages('hypervisors', {
  en: {
    hosts: 'Hypervisors',
    hostsText: 'How much of each host is sold, and when it last answered.',
    empty: 'No hypervisors',
    emptyText:
      'Add a host, a pool of addresses and an image through the staff API. The manual’s page on servers shows how.',
    about_one: '{{location}} · {{version}} · {{count}} server · answered {{time}}',
    about_other: '{{location}} · {{version}} · {{count}} servers · answered {{time}}',
    cpu: 'Processors',
    ram: 'Memory',
    disk: 'Disk',
    close: 'Close to new servers',
    open: 'Open to new servers',
    pools: 'Address pools',
    pool: '{{location}} · {{used}} in use',
    images: 'Images',
    offer: 'Offer',
    withdraw: 'Withdraw',
  },
})

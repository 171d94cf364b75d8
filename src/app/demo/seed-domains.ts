import { orderDomain } from '#features/domains/contract.ts'
import { saveTld, storeTld } from '#features/domains/server/index.ts'
import { systemWork } from '#platform/work.ts'
import { DemoVisitor } from './demo-visitor.ts'
import { demoEmails } from './logins.ts'
import type { Happening } from './story.ts'

const nexus = {
  name: 'NexusCategory',
  label: 'Connection to the United States',
  options: [
    { value: 'C11', label: 'Citizen' },
    { value: 'C12', label: 'Permanent resident' },
    { value: 'C21', label: 'Organization formed there' },
  ],
}

/** The first year and each later one, at invented prices. */
const endings = [
  ['com', 9, 17],
  ['net', 12, 19],
  ['org', 10, 18],
  ['dev', 14, 16],
  ['shop', 3, 35],
  ['de', 6, 9],
  ['co.uk', 7, 10],
  ['us', 5, 12],
  ['example', 9, 15],
] as const

export const domainStory: Happening[] = [
  {
    daysAgo: 12,
    async play({ server, platform }) {
      await systemWork(
        platform,
        'demo',
      )(async (work) => {
        for (const [position, [tld, first, later]] of endings.entries()) {
          const isUs = tld === 'us'
          const fees = {
            register_fee: first,
            renew_fee: later,
            transfer_fee: later,
            privacy_fee: isUs ? null : 4,
          }
          const body = saveTld.body.parse({
            tld,
            position,
            allows_idn: ['com', 'net', 'org', 'de'].includes(tld),
            needs_phone: isUs,
            fields: isUs ? [nexus] : [],
            prices: ['USD', 'EUR'].map((currency) => ({ currency, ...fees })),
          })
          await storeTld({ work, body, note: () => undefined })
        }
      })
      const owner = await new DemoVisitor(server).signIn(demoEmails.owner)
      const contact = {
        first_name: 'Demo',
        last_name: 'Owner',
        company: 'Demo Agency',
        email: demoEmails.owner,
        phone: '+1 503 555 0123',
        address1: '1 Demo Street',
        city: 'Portland',
        state: 'OR',
        zip: '97201',
        country: 'US',
      }
      await owner.call(orderDomain, {
        domain_name: 'demo-agency.example',
        more_domains: ['demo-bakery.example'],
        contact: { owner: contact },
      })
    },
  },
]

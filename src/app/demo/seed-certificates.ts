import { generateRequest, orderCertificate } from '#features/certificates/contract.ts'
import { addPointer, makeDomainRecords, setVanityDomain } from '#features/site-domains/contract.ts'
import { DemoVisitor } from './demo-visitor.ts'
import { demoEmails } from './logins.ts'
import { agencySite, type Happening } from './story.ts'

const packages = [
  ['ssl.standard', 'Standard SSL', 'One domain, with its www', 39],
  ['ssl.multi', 'Multi-domain SSL', 'Up to 100 domains', 119],
  ['ssl.wildcard', 'Wildcard SSL', 'One domain and all its subdomains', 149],
] as const

// The primary stays the temporary domain, which is the only one that a browser can reach in the demo.
export const certificateStory: Happening[] = [
  {
    daysAgo: 12,
    async play({ server, platform, worker }) {
      const { db } = platform.database
      const offers = await db
        .insertInto('packages')
        .values(
          packages.map(([label, name, description, dollars]) => ({
            label,
            name,
            description,
            type: 'ssl',
            currency: 'USD',
            monthly_fee: dollars * 10,
            annual_fee: dollars * 100,
          })),
        )
        .returning('id')
        .execute()
      const site = await agencySite(db)
      const owner = await new DemoVisitor(server).signIn(demoEmails.owner)
      await owner.call(setVanityDomain, { name: 'demo-agency' }, site)
      await owner.call(addPointer, { domain: 'demo-agency.example', with_www: true }, site)
      await owner.call(makeDomainRecords, { replace: true }, site)
      await worker.drain()
      await owner.call(addPointer, { domain: 'demo-agentur.example', type: 'redirect' }, site)

      const request = { key_type: 'ecdsa-256', organization: 'Demo Agency', country: 'US' } as const
      const voice = await owner.call(generateRequest, { ...request, domain: 'voice.demo-agency.example' })
      await owner.call(orderCertificate, { package_id: offers[0]?.id ?? 0 }, voice)
      await owner.call(generateRequest, { ...request, domain: '*.demo-bakery.example' })
    },
  },
]

import { sql } from 'kysely'
import { setAutoscale } from '#features/autoscale/contract.ts'
import { setAcceleration, setCdn, setPageCache } from '#features/content-delivery/contract.ts'
import { DemoVisitor } from './demo-visitor.ts'
import { demoEmails } from './logins.ts'
import { offerSiteAddons } from './seed-site-addons.ts'
import { agencySite, type Happening } from './story.ts'

const addons = (
  [
    ['cloudflare', 'Cloudflare', 'A network in front of your site', 1, 10],
    ['autoscale-container', 'Autoscale container', '10 more PHP workers to grow into', 10, 15],
    ['autoscale-workers', 'Container workers', '5 more PHP workers in one container', 5, 6],
    ['sitekeep', 'Site upkeep', 'Our team updates and checks your site each week', 1, 49],
    ['design-services', 'Design retainer', 'Two hours of a designer’s time each month', 1, 120],
  ] as const
).map(([class_type, name, description, amount, dollars]) => ({
  identity: class_type,
  class_type,
  name,
  description,
  amount,
  dollars,
}))

export const deliveryStory: Happening[] = [
  {
    daysAgo: 12,
    async play({ server, platform }) {
      const { db } = platform.database
      await offerSiteAddons(db, addons)
      await sql`
        insert into package_meters (package_id, currency, metric, name, unit, aggregation, included, unit_size, unit_fee)
        select id, currency, metric, meter, unit, 'sum', included, size, fee from packages, (values
          ('autoscale', 'Autoscaling', 'hour', 1440, 60, 300),
          ('cloudflare-transfer', 'Cloudflare transfer', 'GB', 256000, 1024, 4),
          ('cloudflare-requests', 'Cloudflare requests', '100,000 requests', 5000000, 100000, 10)
        ) meters (metric, meter, unit, included, size, fee) where type = 'virt-guest-cloud'`.execute(db)
      const site = await agencySite(db)
      const owner = await new DemoVisitor(server).signIn(demoEmails.owner)
      await owner.call(setPageCache, { minutes: 10 }, site)
      await owner.call(setAcceleration, { enabled: true }, site)
      await owner.call(setCdn, { enabled: true }, site)
      await owner.call(setAutoscale, { enabled: true, spending_cap: '30.00' }, site)
    },
  },
]

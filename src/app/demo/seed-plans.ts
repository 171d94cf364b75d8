import { createPlan } from '#features/orders/contract.ts'
import type { Db } from '#platform/db/tables.ts'
import type { Term } from '#shared/terms.ts'
import { DemoVisitor } from './demo-visitor.ts'
import { demoEmails } from './logins.ts'
import { legacyBrandHost } from './seed-brands.ts'
import type { Happening } from './story.ts'

interface Purchase {
  nickname: string
  app: string
  plan: string
  location: string
  term: Term
  host?: string
  discountCode?: string
}

export function planChoice(
  db: Db,
  { app, plan, location }: Pick<Purchase, 'app' | 'plan' | 'location'>,
): Promise<{ appId: number; packageId: number; locationId: number }> {
  return db
    .selectFrom(['apps', 'packages', 'locations'])
    .select(['apps.id as appId', 'packages.id as packageId', 'locations.id as locationId'])
    .where('apps.type', '=', app)
    .where('packages.label', '=', plan)
    .where('locations.location_code', '=', location)
    .executeTakeFirstOrThrow()
}

function bought(daysAgo: number, { app, plan, location, host, ...rest }: Purchase): Happening {
  return {
    daysAgo,
    async play({ server, platform }) {
      const ids = await planChoice(platform.database.db, { app, plan, location })
      const owner = await new DemoVisitor(server, host).signIn(demoEmails.owner)
      await owner.call(createPlan, { ...ids, ...rest })
    },
  }
}

export const planPurchases: Happening[] = [
  bought(340, {
    nickname: 'Demo Agency',
    app: 'wordpress',
    plan: 'mwp.medium',
    location: 'us-east',
    term: 12,
    discountCode: 'WELCOME20',
  }),
  bought(250, {
    nickname: 'Demo Bakery',
    app: 'woocommerce',
    plan: 'mwc.small',
    location: 'eu-west',
    term: 12,
  }),
  bought(130, {
    nickname: 'Demo Library',
    app: 'drupal',
    plan: 'cloud.small',
    location: 'eu-west',
    term: 24,
    host: legacyBrandHost,
  }),
  bought(12, {
    nickname: 'Demo Travel Blog',
    app: 'wordpress',
    plan: 'mwp.small',
    location: 'ap-south',
    term: 1,
  }),
]

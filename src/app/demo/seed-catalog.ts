import type { Insertable } from 'kysely'
import { addStandardApps, standardAppTypes } from '#features/catalog/server/index.ts'
import { planType } from '#features/services/contract.ts'
import type { Db, Tables } from '#platform/db/tables.ts'

type Size = [
  label: string,
  name: string,
  sites: number,
  diskGb: number,
  trafficTb: number,
  workers: number,
  dollars: number,
]

const ranges: { appTypes: string[]; sizes: Size[] }[] = [
  {
    appTypes: ['wordpress'],
    sizes: [
      ['mwp.small', 'Starter', 1, 15, 1, 4, 19],
      ['mwp.medium', 'Studio', 5, 40, 3, 10, 59],
      ['mwp.large', 'Agency', 15, 100, 5, 20, 149],
      ['mwp.3xlarge', 'Publisher', 100, 800, 20, 60, 799],
      ['mwp.stellar', 'Stellar', 250, 2000, 50, 100, 1499],
    ],
  },
  {
    appTypes: ['woocommerce'],
    sizes: [
      ['mwc.small', 'Stall', 1, 30, 2, 8, 29],
      ['mwc.medium', 'Storefront', 3, 60, 5, 16, 89],
      ['mwc.large', 'Emporium', 10, 200, 10, 32, 229],
    ],
  },
  {
    appTypes: standardAppTypes.slice(2),
    sizes: [
      ['cloud.small', 'Cloud S', 3, 50, 1, 10, 49],
      ['cloud.medium', 'Cloud M', 10, 125, 3, 25, 129],
      ['cloud.large', 'Cloud L', 25, 400, 8, 50, 299],
      ['cloud.4xlarge', 'Cloud 4XL', 100, 1600, 25, 150, 1199],
      ['dedi.small', 'Dedicated S', 50, 900, 15, 100, 649],
      ['cluster.small', 'Cluster S', 50, 1000, 30, 200, 1899],
    ],
  },
]

const descriptions: Record<string, string> = {
  small: 'To start with',
  medium: 'For a growing business',
  large: 'For many sites and heavy traffic',
}

function plan(
  [label, name, sites, diskGb, trafficTb, workers, dollars]: Size,
  appTypes: string[],
): Insertable<Tables['packages']> {
  return {
    label,
    name,
    description: descriptions[label.split('.')[1] ?? ''] ?? 'By arrangement',
    type: planType,
    primary_accounts: sites,
    staging_accounts: sites,
    dev_accounts: sites > 1 ? sites : 0,
    disk: diskGb * 1024,
    bandwidth: trafficTb * 1024 * 1024,
    concurrent_users: workers,
    app_types: appTypes,
    currency: 'USD',
    monthly_fee: dollars * 100,
    annual_fee: dollars * 1000,
    is_cluster: label.startsWith('cluster'),
    is_featured: label.endsWith('.medium'),
  }
}

const addons = [
  {
    identity: 'php-workers-5',
    name: '5 more PHP workers',
    description: 'Serve more visitors at the same moment',
    class_type: 'php-workers',
    amount: 5,
    dollars: 10,
  },
  {
    identity: 'disk-25',
    name: '25 GB more storage',
    description: 'Room for more media',
    class_type: 'disk',
    amount: 25 * 1024,
    dollars: 5,
  },
]

export async function seedCatalog(db: Db): Promise<void> {
  await addStandardApps(db)
  await db
    .insertInto('locations')
    .values([
      { location: 'Virginia', location_code: 'us-east', country: 'US' },
      { location: 'Amsterdam', location_code: 'eu-west', country: 'NL' },
      { location: 'Sydney', location_code: 'ap-south', country: 'AU', type: 'aws' },
    ])
    .execute()
  const plans = await db
    .insertInto('packages')
    .values(ranges.flatMap(({ appTypes, sizes }) => sizes.map((size) => plan(size, appTypes))))
    .returning('id')
    .execute()
  for (const { dollars, ...addon } of addons) {
    const { id } = await db.insertInto('addons').values(addon).returning('id').executeTakeFirstOrThrow()
    const fees = { addon_id: id, monthly_fee: dollars * 100, annual_fee: dollars * 1000 }
    await db
      .insertInto('package_addons')
      .values(plans.map((offered) => ({ ...fees, package_id: offered.id })))
      .execute()
  }
  await db.insertInto('discounts').values({ code: 'WELCOME20', percent_off: 20 }).execute()
}

import { planType } from '#features/services/contract.ts'
import type { Db } from '#platform/db/tables.ts'

const apps: [type: string, name: string, version: string, php: string, description: string][] = [
  ['wordpress', 'WordPress', '6', '7.4', 'Blogs, company sites and everything between'],
  ['woocommerce', 'WooCommerce', '9', '7.4', 'An online shop on WordPress'],
  ['magento', 'Magento', '2.4', '8.1', 'Large catalogues and several storefronts'],
  ['bigcommerce', 'BigCommerce', '5', '7.4', 'A storefront for a BigCommerce catalogue'],
  ['sylius', 'Sylius', '2', '8.2', 'Custom commerce on Symfony'],
  ['craftcms', 'Craft CMS', '5', '8.2', 'Content modelled your own way'],
  ['drupal', 'Drupal', '10', '8.1', 'Structured content for large teams'],
  ['expressionengine', 'ExpressionEngine', '7', '7.4', 'Flexible publishing'],
  ['orocrm', 'OroCRM', '5', '8.2', 'Customer relations for commerce'],
  ['generic', 'PHP application', '', '7.4', 'Bring your own code'],
]

export const standardAppTypes = apps.map(([type]) => type)

export async function addStandardApps(db: Db): Promise<void> {
  await db
    .insertInto('apps')
    .values(
      apps.map(([type, name, version, minimum_php_version, description]) => ({
        type,
        name,
        version,
        minimum_php_version,
        description,
        is_wordpress_based: ['wordpress', 'woocommerce', 'bigcommerce'].includes(type),
        requires_search_engine: type === 'magento',
      })),
    )
    .onConflict((same) => same.doNothing())
    .execute()
}

/** Gives a new installation the apps that hosts can install, and the packages that copies of a site are made under. */
export async function addStandardCatalog(db: Db): Promise<void> {
  if (await db.selectFrom('apps').select('id').limit(1).executeTakeFirst()) return
  const included = { type: planType, description: 'Included in your plan', is_orderable: false } as const
  const free = { ...included, currency: 'USD', monthly_fee: 0, annual_fee: 0 }
  await db.transaction().execute(async (transaction) => {
    await addStandardApps(transaction)
    await transaction
      .insertInto('packages')
      .values([
        { ...free, label: 'site.staging', name: 'Staging site', environment_type: 'staging' },
        { ...free, label: 'site.development', name: 'Development site', environment_type: 'development' },
      ])
      .onConflict((same) => same.doNothing())
      .execute()
  })
}

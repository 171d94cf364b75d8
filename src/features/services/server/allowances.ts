import { sql, type RawBuilder } from 'kysely'
import { safeHarborClass } from '#shared/safe-harbor.ts'
import { fewestSitesForStencils } from '../contract.ts'

const packageColumns = { disk: 'disk', bandwidth: 'bandwidth', 'php-workers': 'concurrent_users' }

/** The package's allowance plus what add-ons of that class add, for the row of `services` in a query. */
export function allowance(kind: keyof typeof packageColumns): RawBuilder<number> {
  return sql`((select ${sql.ref(packageColumns[kind])} from packages where id = services.package_id) + (
    select coalesce(sum(addons.amount * bought.quantity), 0)
    from service_addons bought join addons on addons.id = bought.addon_id
    where bought.service_id = services.id and addons.class_type = ${sql.lit(kind)}))`
}

/** What one term costs with its add-ons, for the row of `services` in a query. */
export const termAmount = sql<number>`(services.term_fee + (
  select coalesce(sum(term_fee * quantity), 0) from service_addons where service_id = services.id))`

/** For a query on `services`. */
export const hasSafeHarbor = sql<boolean>`exists (select from service_addons bought join addons on addons.id = bought.addon_id
  where bought.service_id = services.id and addons.class_type = ${sql.lit(safeHarborClass)})`

export function allowsStencils(plan: {
  primary_accounts: number
  child_accounts: number
  environment_type: string
}): boolean {
  return (
    plan.primary_accounts + plan.child_accounts >= fewestSitesForStencils &&
    plan.environment_type === 'production'
  )
}

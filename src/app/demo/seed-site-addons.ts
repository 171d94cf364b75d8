import { sql } from 'kysely'
import { hostingTypes } from '#features/services/contract.ts'
import type { Db } from '#platform/db/tables.ts'

export interface DemoAddon {
  identity: string
  name: string
  description: string
  class_type: string
  amount?: number
  dollars: number
}

/** Offers add-ons for sites with every package that holds sites so far, in each of the demo's currencies. */
export async function offerSiteAddons(db: Db, addons: DemoAddon[]): Promise<void> {
  for (const { dollars, amount = 1, ...addon } of addons) {
    const { id } = await db
      .insertInto('addons')
      .values({ ...addon, amount, is_for_site: true })
      .returning('id')
      .executeTakeFirstOrThrow()
    await sql`
      with offered as (
        insert into package_addons (package_id, addon_id, monthly_fee, annual_fee)
        select id, ${id}, ${dollars * 100}, ${dollars * 1000} from packages where type = any(${[...hostingTypes]}) returning *)
      insert into prices (package_id, addon_id, currency, monthly_fee, annual_fee)
      select package_id, addon_id, currency, monthly_fee * factor, annual_fee * factor
      from offered, (values ('EUR', 1), ('JPY', 1.5)) currencies (currency, factor)`.execute(db)
  }
}

import type { Insertable } from 'kysely'
import type { Tables } from '#platform/db/tables.ts'
import type { Work } from '#platform/work.ts'

export interface YearlyPrice {
  currency: string
  fee: number
  /** Null in all currencies, or in none. */
  addonFee: number | null
}

const fees = (annual_fee: number): { annual_fee: number; monthly_fee: number } => ({
  annual_fee,
  monthly_fee: Math.ceil(annual_fee / 12),
})

/** Adds or replaces, by its label, a package that is sold by the year with one add-on. Answers with its id. */
export async function saveYearlyPackage(
  { db }: Work,
  offer: Pick<Insertable<Tables['packages']>, 'label' | 'name' | 'description' | 'type' | 'is_orderable'>,
  addon: Insertable<Tables['addons']>,
  [own, ...others]: readonly YearlyPrice[],
): Promise<number> {
  if (!own) throw new Error('A package needs a price')
  const values = { ...offer, currency: own.currency, ...fees(own.fee) }
  const { id: package_id } = await db
    .insertInto('packages')
    .values(values)
    .onConflict((existing) => existing.column('label').doUpdateSet(values))
    .returning('id')
    .executeTakeFirstOrThrow()
  const { id: addon_id } = await db
    .insertInto('addons')
    .values(addon)
    .onConflict((existing) => existing.column('identity').doUpdateSet({ identity: addon.identity }))
    .returning('id')
    .executeTakeFirstOrThrow()
  for (const table of ['prices', 'package_addons'] as const)
    await db.deleteFrom(table).where('package_id', '=', package_id).execute()
  if (own.addonFee !== null)
    await db
      .insertInto('package_addons')
      .values({ package_id, addon_id, ...fees(own.addonFee) })
      .execute()
  const prices = others.flatMap(({ currency, fee, addonFee }) => [
    { package_id, currency, addon_id: null, ...fees(fee) },
    ...(addonFee === null ? [] : [{ package_id, currency, addon_id, ...fees(addonFee) }]),
  ])
  if (prices.length > 0) await db.insertInto('prices').values(prices).execute()
  return package_id
}

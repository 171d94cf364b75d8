import { route, type Route } from '#platform/http/route.ts'
import type { Work } from '#platform/work.ts'
import { minorAt } from '#shared/amount-fields.ts'
import { invalid, notFound } from '#shared/api/errors.ts'
import { addLocation, addServerPackage, setMeter, setPrice, setResizeTargets } from '../staff-contract.ts'

async function requirePackage({ db }: Work, id: number): Promise<number> {
  if (!(await db.selectFrom('packages').select('id').where('id', '=', id).executeTakeFirst()))
    throw notFound('package')
  return id
}

export const staffRoutes: Route[] = [
  route(addLocation, async ({ work, body }) => {
    const insert = work.db.insertInto('locations').values(body)
    const added = await insert
      .onConflict((same) => same.doNothing())
      .returning('id')
      .executeTakeFirst()
    if (!added) throw invalid({ location_code: 'Another location has this code' })
    return added
  }),
  route(addServerPackage, async ({ work, body }) => {
    const insert = work.db.insertInto('packages').values({
      ...body,
      inventory_units: body.type === 'virt-guest' ? null : body.inventory_units,
      monthly_fee: minorAt('monthly_fee', body.monthly_fee, body.currency, 0),
      annual_fee: minorAt('annual_fee', body.annual_fee, body.currency, 0),
    })
    const added = await insert
      .onConflict((same) => same.doNothing())
      .returning('id')
      .executeTakeFirst()
    if (!added) throw invalid({ label: 'Another package has this label' })
    return added
  }),
  route(setPrice, async ({ work, params, body, note }) => {
    const { currency, addon_id } = body
    const package_id = await requirePackage(work, params.id)
    const offers = work.db
      .selectFrom('package_addons')
      .select('addon_id')
      .where('package_id', '=', package_id)
    if (addon_id && !(await offers.where('addon_id', '=', addon_id).executeTakeFirst()))
      throw invalid({ addon_id: 'This add-on is not offered with this package' })
    const fees = {
      monthly_fee: minorAt('monthly_fee', body.monthly_fee, currency, 0),
      annual_fee: minorAt('annual_fee', body.annual_fee, currency, 0),
    }
    await work.db
      .insertInto('prices')
      .values({ package_id, addon_id, currency, ...fees })
      .onConflict((existing) => existing.columns(['package_id', 'addon_id', 'currency']).doUpdateSet(fees))
      .execute()
    note({ currency, addon_id: addon_id ?? null, ...fees })
    return null
  }),
  route(setMeter, async ({ work, params, body, note }) => {
    const meter = { ...body, unit_fee: minorAt('unit_fee', body.unit_fee, body.currency, 0) }
    await work.db
      .insertInto('package_meters')
      .values({ ...meter, package_id: await requirePackage(work, params.id) })
      .onConflict((existing) => existing.columns(['package_id', 'currency', 'metric']).doUpdateSet(meter))
      .execute()
    note(meter)
    return null
  }),
  route(setResizeTargets, async ({ work, params, body, note }) => {
    const id = await requirePackage(work, params.id)
    await work.db.updateTable('packages').set({ resize_to: body.package_ids }).where('id', '=', id).execute()
    note(body)
    return null
  }),
]

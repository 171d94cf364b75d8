import { addToCatalog, changeInCatalog, removePrice, savePrice } from '#features/catalog/server/index.ts'
import { hostingTypeOf } from '#features/services/contract.ts'
import type { Call } from '#platform/http/route.ts'
import type { Work } from '#platform/work.ts'
import { minorAt } from '#shared/amount-fields.ts'
import type { Parsed } from '#shared/api/endpoint.ts'
import { conflict, invalid } from '#shared/api/errors.ts'
import type * as api from '../contract.ts'
import { loadPackage } from './read-packages.ts'

type Terms = Parsed<typeof api.replacePackage, 'body'>
type Fees = Record<'monthly_fee' | 'annual_fee', number>
type Checked = Omit<Terms, `${string}_fee`> & Fees & Record<'biennial_fee' | 'triennial_fee', number | null>

const delivered = ['dedicated', 'colocation', 'enterprise-cloud']

function feesOf(typed: Record<keyof Fees, string>, currency: string): Fees {
  return {
    monthly_fee: minorAt('monthly_fee', typed.monthly_fee, currency, 0),
    annual_fee: minorAt('annual_fee', typed.annual_fee, currency, 0),
  }
}

function neededSizes(
  type: string,
): ('primary_accounts' | 'concurrent_users' | 'disk' | 'bandwidth' | 'cpu' | 'ram')[] {
  if (hostingTypeOf(type)) return ['primary_accounts', 'concurrent_users', 'disk', 'bandwidth']
  return type === 'virt-guest' ? ['cpu', 'ram', 'disk'] : []
}

async function check(
  { db }: Work,
  { type, currency }: { type: string; currency: string },
  terms: Terms,
): Promise<Checked> {
  const lacking = neededSizes(type).filter((size) => terms[size] === 0)
  if (lacking.length > 0)
    throw invalid(Object.fromEntries(lacking.map((size) => [size, 'Must be more than 0'])))
  const known = (await db.selectFrom('apps').select('type').execute()).map((app) => app.type)
  const unknown = terms.app_types.find((app) => !known.includes(app))
  if (unknown) throw invalid({ app_types: `There is no app ${unknown}` })
  if (hostingTypeOf(type) && terms.app_types.length === 0) throw invalid({ app_types: 'Choose an app' })
  const longTerm = (field: 'biennial_fee' | 'triennial_fee'): number | null => {
    const typed = terms[field]
    return typed === null ? null : minorAt(field, typed, currency, 0)
  }
  const units = delivered.includes(type) ? (terms.inventory_units ?? 1) : terms.inventory_units
  return {
    ...terms,
    ...feesOf(terms, currency),
    biennial_fee: longTerm('biennial_fee'),
    triennial_fee: longTerm('triennial_fee'),
    inventory_units: delivered.includes(type) || type === 'generic' ? units : null,
  }
}

export async function addPackage({ work, body, note }: Call<typeof api.addPackage>): Promise<{ id: number }> {
  const { type, label, currency, ...terms } = body
  const values = { type, label, currency, ...(await check(work, body, terms)) }
  note(values)
  return addToCatalog(work, 'packages', values)
}

export async function replacePackage({
  work,
  params,
  body,
  note,
}: Call<typeof api.replacePackage>): Promise<null> {
  const row = await loadPackage(work.db, params.id)
  const resized = (['cpu', 'ram', 'disk'] as const).find((size) => body[size] !== row[size])
  if (resized && row.type === 'virt-guest' && row.service_count > 0)
    throw invalid({ [resized]: 'Servers of this size are running. Add another package instead' })
  const values = await check(work, row, body)
  const { monthly_fee, annual_fee } = values
  await savePrice(work, row, { addon_id: null, currency: row.currency, monthly_fee, annual_fee })
  note(values)
  return changeInCatalog(work, 'packages', row.id, values)
}

export async function setPrice({
  work,
  params,
  body,
  note,
}: Call<typeof api.setPackagePrice>): Promise<null> {
  const row = await loadPackage(work.db, params.id)
  const { addon_id, currency } = body
  if (addon_id !== null) {
    const addon = await work.db.selectFrom('addons').selectAll().where('id', '=', addon_id).executeTakeFirst()
    if (!addon) throw invalid({ addon_id: 'There is no such add-on' })
    if (!hostingTypeOf(row.type) && (addon.is_for_site || addon.class_type === 'php-workers'))
      throw invalid({ addon_id: 'This add-on needs a package that holds sites' })
    const offered = work.db
      .selectFrom('package_addons')
      .select('addon_id')
      .where((offer) => offer.and({ package_id: row.id, addon_id }))
    if (currency !== row.currency && !(await offered.executeTakeFirst()))
      throw invalid({ currency: `Give its price in ${row.currency} first` })
  }
  const price = { addon_id, currency, ...feesOf(body, currency) }
  await savePrice(work, row, price)
  note(price)
  return null
}

export async function withdrawPrice({
  work,
  params,
  query,
  note,
}: Call<typeof api.removePackagePrice>): Promise<null> {
  const row = await loadPackage(work.db, params.id)
  const { addon_id = null, currency } = query
  if (addon_id === null && currency === row.currency)
    throw conflict('own_currency', 'A package keeps the price in its own currency. Take it off sale instead.')
  // Their screens and resizes read the offer.
  const holder = await work.db
    .selectFrom('services')
    .select('services.id')
    .where('package_id', '=', row.id)
    .where('status', '<>', 'cancelled')
    .$if(currency !== row.currency, (all) => all.where('currency', '=', currency))
    .$if(addon_id !== null, (all) =>
      all.where(
        'id',
        'in',
        work.db.selectFrom('service_addons').select('service_id').where('addon_id', '=', addon_id),
      ),
    )
    .limit(1)
    .executeTakeFirst()
  if (holder)
    throw conflict('in_use', 'Customers hold this now, so its price has to stay. You can still change it.')
  await removePrice(work, row, addon_id, currency)
  note({ addon_id, currency })
  return null
}

import { domainToUnicode } from 'node:url'
import { knownRows, minor, remember, type Batch } from './batch.ts'
import { insertRows, withIds } from './bulk.ts'
import { isCurrency } from './clients.ts'
import { t } from './messages.ts'
import { shorten } from './text.ts'

export type ProductKind = 'products' | 'addonProducts'

const unsold = { description: '', is_orderable: false }

/**
 * A package for each product, and under 0 one for products that were deleted. None is on sale, since nothing
 * here would deliver it. Each batch asks anew, because a dry run keeps nothing.
 */
export async function ensurePackages(
  batch: Batch,
  kind: ProductKind,
  isCounted: boolean,
): Promise<Map<number, number>> {
  const { work, overview, tally, brand } = batch
  const products = [...overview[kind].values(), { id: 0, name: t(`other.${kind}`) }]
  const known = await knownRows(work, kind, products)
  if (isCounted)
    for (const { id } of overview[kind].values()) tally.count(kind, known.has(id) ? 'present' : 'added')

  const currency = isCurrency(overview.defaultCurrency) ? overview.defaultCurrency : brand.currency
  const added = await withIds(
    work,
    'packages',
    products.filter(({ id }) => !known.has(id)).map((row) => ({ row })),
  )
  const type = kind === 'products' ? 'product' : 'addon'
  const pricesOf = (productId: number): { currency: string; monthly_fee: number; annual_fee: number }[] => {
    const listed = overview.prices.filter((price) => price.type === type && price.relid === productId)
    const byCurrency = new Map(listed.map((price) => [overview.currencies.get(price.currency) ?? '', price]))
    // A term that is not offered has the price -1.
    return [...byCurrency]
      .filter(([code]) => isCurrency(code))
      .map(([code, { monthly, annually }]) => ({
        currency: code,
        monthly_fee: minor(Math.max(0, monthly < 0 ? annually / 12 : monthly), code),
        annual_fee: minor(Math.max(0, annually < 0 ? monthly * 12 : annually), code),
      }))
  }
  await insertRows(
    work,
    'packages',
    added.map(({ id, row }) => ({
      ...{
        id,
        label: `whmcs-${type}-${row.id}`,
        name: shorten(row.name, 100) || t(`other.${kind}`),
        ...unsold,
      },
      ...{ type: 'generic' as const, currency, monthly_fee: 0, annual_fee: 0 },
      ...pricesOf(row.id).find((price) => price.currency === currency),
    })),
  )
  await insertRows(
    work,
    'prices',
    added.flatMap(({ id, row }) =>
      pricesOf(row.id)
        .filter((price) => price.currency !== currency)
        .map((price) => ({ package_id: id, ...price })),
    ),
  )
  await remember(work, kind, added)
  return new Map([...known, ...added.map(({ id, row }) => [row.id, id] as const)])
}

/** Endings that the portal does not know are added, but not put on sale. */
export async function ensureEndings(
  { work, brand: { currency } }: Batch,
  wanted: ReadonlySet<string>,
): Promise<Map<string, { id: number; package_id: number }>> {
  const known = await work.db.selectFrom('tlds').select(['id', 'tld', 'package_id']).execute()
  const missing = [...wanted].filter((tld) => !known.some((one) => one.tld === tld)).map((tld) => ({ tld }))
  const packages = await withIds(work, 'packages', missing)
  await insertRows(
    work,
    'packages',
    packages.map(({ id, tld }) => ({
      ...{ id, label: `domain.${tld}`, name: t('ending', { tld: domainToUnicode(tld) }), ...unsold },
      ...{ type: 'domain' as const, currency, monthly_fee: 0, annual_fee: 0 },
    })),
  )
  const added = await withIds(
    work,
    'tlds',
    packages.map(({ id, tld }) => ({ tld, package_id: id })),
  )
  await insertRows(
    work,
    'tlds',
    added.map((ending) => ({ ...ending, position: 1000, allows_idn: false, needs_phone: false, fields: [] })),
  )
  await insertRows(
    work,
    'tld_prices',
    added.map(({ package_id }) => ({ package_id, currency, register_fee: 0, transfer_fee: 0 })),
  )
  return new Map([...known, ...added].map((ending) => [ending.tld, ending]))
}

import { domainToUnicode } from 'node:url'
import { sql, type Selectable } from 'kysely'
import { presentPackage, saveYearlyPackage, selectOffers, type Shop } from '#features/catalog/server/index.ts'
import type { Tables } from '#platform/db/tables.ts'
import type { Call } from '#platform/http/route.ts'
import type { Work } from '#platform/work.ts'
import { minorAt } from '#shared/amount-fields.ts'
import type { Page, Parsed } from '#shared/api/endpoint.ts'
import { invalid, notFound } from '#shared/api/errors.ts'
import { toDecimal } from '#shared/money.ts'
import type { DomainPackage, listDomainPackages } from '../contract.ts'
import type { saveTld, StaffTld } from '../staff-contract.ts'
import { privacyAddon } from './domain-rows.ts'

const mostTlds = 2000

/** The endings that a shop sells, in the order of a search. */
export async function domainPackages({ db }: Work, shop: Shop): Promise<DomainPackage[]> {
  const offers = await selectOffers(db, shop)
    .where('type', '=', 'domain')
    .where('is_orderable', '=', true)
    .execute()
  const byId = new Map(offers.map((offer) => [offer.id, offer]))
  const tlds = await db
    .selectFrom('tlds')
    .innerJoin('tld_prices', 'tld_prices.package_id', 'tlds.package_id')
    .selectAll()
    .where('currency', '=', shop.currency)
    .orderBy('position')
    .orderBy('id')
    .execute()
  return tlds.flatMap((row) => {
    const offer = byId.get(row.package_id)
    if (!offer) return []
    return {
      ...row,
      ...presentPackage(offer),
      tld_id: row.id,
      tld_fields: row.fields,
      register_fee: toDecimal(row.register_fee, row.currency),
      transfer_fee: toDecimal(row.transfer_fee, row.currency),
      is_wildcard: false,
      auto_renew: true,
      billing_type: 'recurring',
    }
  })
}

export function pageOfTlds<Item extends { id: number; tld: string }>(
  all: Item[],
  query: Parsed<typeof listDomainPackages, 'query'>,
): Page<Item> {
  const { sortBy, 'filter[tld]': exact, 'match[tld]': part = '' } = query
  const items = all.filter(
    ({ tld }) => tld === (exact?.replace(/^\./, '').toLowerCase() ?? tld) && tld.includes(part.toLowerCase()),
  )
  if (sortBy === 'tld') items.sort((one, other) => one.tld.localeCompare(other.tld))
  if (sortBy === 'id') items.sort((one, other) => one.id - other.id)
  if (query.sortOrder === 'DESC') items.reverse()
  const offset = (query.page - 1) * query.pageSize
  return { items: items.slice(offset, offset + query.pageSize), total: items.length, offset }
}

interface TldRow extends Selectable<Tables['tlds']> {
  is_sold: boolean
  prices: (Tables['tld_prices'] & { renew_fee: number; privacy_fee: number | null })[]
}

export async function allTlds({ db }: Work, id?: number): Promise<StaffTld[]> {
  const { rows } = await sql<TldRow>`
    select tlds.*, is_orderable as is_sold, (select json_agg(price order by currency <> packages.currency, currency) from (
      select own.*, coalesce((select annual_fee from prices where addon_id is null
          and (package_id, currency) = (packages.id, own.currency)), packages.annual_fee) as renew_fee,
        (select coalesce(prices.annual_fee, offered.annual_fee) from package_addons offered
          join addons on addons.id = offered.addon_id and identity = ${privacyAddon}
          left join prices on (prices.package_id, prices.addon_id, prices.currency) = (packages.id, addons.id, own.currency)
          where offered.package_id = packages.id) as privacy_fee
      from tld_prices own where own.package_id = packages.id) price) as prices
    from tlds join packages on packages.id = package_id
    where tlds.id = coalesce(${id ?? null}, tlds.id) order by position, tlds.id`.execute(db)
  return rows.map((row) => ({
    ...row,
    prices: row.prices.map(({ currency, ...fees }) => ({
      currency,
      register_fee: toDecimal(fees.register_fee, currency),
      renew_fee: toDecimal(fees.renew_fee, currency),
      transfer_fee: toDecimal(fees.transfer_fee, currency),
      privacy_fee: fees.privacy_fee === null ? null : toDecimal(fees.privacy_fee, currency),
    })),
  }))
}

export async function storeTld({
  work,
  body,
  note,
}: Pick<Call<typeof saveTld>, 'work' | 'body' | 'note'>): Promise<StaffTld> {
  const { db } = work
  const { tld, is_sold, prices: typed, fields, ...settings } = body
  if ((await db.selectFrom('tlds').select('id').where('tld', '<>', tld).execute()).length >= mostTlds)
    throw invalid({ tld: `A portal sells ${mostTlds} endings at most` })
  const prices = typed.map(({ currency, privacy_fee, ...fees }, index) => {
    const read = (field: string, text: string): number =>
      minorAt(`prices.${index}.${field}`, text, currency, 0)
    return {
      currency,
      register_fee: read('register_fee', fees.register_fee),
      transfer_fee: read('transfer_fee', fees.transfer_fee),
      fee: read('renew_fee', fees.renew_fee),
      addonFee: privacy_fee ? read('privacy_fee', privacy_fee) : null,
    }
  })
  if (new Set(prices.map(({ addonFee }) => addonFee === null)).size > 1)
    throw invalid({ prices: 'Give a privacy fee in every currency, or in none' })
  const package_id = await saveYearlyPackage(
    work,
    {
      label: `domain.${tld}`,
      name: `.${domainToUnicode(tld)} domain`,
      description: '',
      type: 'domain',
      is_orderable: is_sold,
    },
    {
      identity: privacyAddon,
      name: 'Contact privacy',
      description: 'Asks the registry not to publish your name, address, phone and email',
      class_type: privacyAddon,
      amount: 1,
    },
    prices,
  )
  const values = { ...settings, tld, package_id, fields: JSON.stringify(fields) }
  const { id } = await db
    .insertInto('tlds')
    .values(values)
    .onConflict((existing) => existing.column('tld').doUpdateSet(values))
    .returning('id')
    .executeTakeFirstOrThrow()
  await db.deleteFrom('tld_prices').where('package_id', '=', package_id).execute()
  await db
    .insertInto('tld_prices')
    .values(
      prices.map(({ currency, register_fee, transfer_fee }) => ({
        package_id,
        currency,
        register_fee,
        transfer_fee,
      })),
    )
    .execute()
  note({
    tld,
    is_sold,
    prices: prices.map(
      (price) => `${price.currency} ${price.register_fee} ${price.fee} ${price.transfer_fee}`,
    ),
  })
  const [saved] = await allTlds(work, id)
  if (!saved) throw notFound('ending')
  return saved
}

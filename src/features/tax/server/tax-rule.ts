import { sql, type Selectable } from 'kysely'
import type { Tables } from '#platform/db/tables.ts'
import type { Work } from '#platform/work.ts'
import { dateOf, type CalendarDate } from '#shared/calendar.ts'
import type { TaxTreatment } from '../contract.ts'
import { euCountries, vatPrefix } from '../tax-ids.ts'
import type { Rate } from './apply-tax.ts'

export type SellerRow = Selectable<Tables['sellers']>

export interface TaxRule {
  treatment: TaxTreatment
  inclusive: boolean
  rates: Rate[]
  buyerTaxId: string | null
  seller: SellerRow | null
}

export interface Sale {
  brandId: number
  /** Null for a visitor, who is quoted without tax unless `place` is given. */
  clientId: number | null
  place?: { country: string; state: string }
  /** Today unless given. */
  date?: CalendarDate
}

interface Facts {
  seller: SellerRow | null
  exemption: { country: string; number: string; is_reverse_charge_only: boolean } | null
  rates: Rate[]
}

/** A business in the EU accounts for the VAT itself when it buys from another country. */
export function isReverseCharged(
  buyerCountry: string,
  seller: { country: string } | null | undefined,
): boolean {
  return euCountries.includes(buyerCountry) && !!seller && seller.country !== buyerCountry
}

/** How a sale is taxed: by the buyer's billing address, at the rates of the day. */
export async function taxRuleFor(work: Work, { brandId, clientId, place, date }: Sale): Promise<TaxRule> {
  const day = date ?? dateOf(work.now)
  const where = place
    ? sql`select ${place.country}::text as country, ${place.state}::text as state`
    : sql`select country, state from addresses where client_id = ${clientId} and type = 'billing'`
  const { rows } = await sql<Facts>`
    with place as (${where})
    select (select to_json(sellers) from sellers where brand_id = ${brandId}) as seller,
      (select to_json(granted) from tax_exemptions granted join place using (country)
        where client_id = ${clientId} and status = 'approved') as exemption,
      (select coalesce(json_agg(json_build_object('name', name, 'rate_ppm', rate_ppm) order by rate.state, id), '[]')
        from tax_rates rate join place using (country)
        where rate.state in ('', upper(place.state)) and rate_ppm > 0
          and first_day <= ${day} and (last_day is null or last_day >= ${day})) as rates`.execute(work.db)
  const { seller = null, exemption, rates = [] } = rows[0] ?? {}
  const common = { seller, inclusive: seller?.prices_include_tax ?? false }
  if (!exemption || (exemption.is_reverse_charge_only && !isReverseCharged(exemption.country, seller)))
    return { ...common, treatment: rates.length > 0 ? 'taxed' : 'none', rates, buyerTaxId: null }

  const { country, number } = exemption
  return {
    ...common,
    treatment: isReverseCharged(country, seller) ? 'reverse-charge' : 'exempt',
    rates: [],
    buyerTaxId: euCountries.includes(country) ? vatPrefix(country) + number : number,
  }
}

export function sellerOf(work: Work, brandId: number): Promise<SellerRow | undefined> {
  return work.db.selectFrom('sellers').selectAll().where('brand_id', '=', brandId).executeTakeFirst()
}

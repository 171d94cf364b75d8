import { shopFor } from '#features/catalog/server/index.ts'
import { availableCredit } from '#features/credits/server/index.ts'
import { chooseDiscount } from '#features/discounts/server/index.ts'
import { previewInvoice } from '#features/invoices/server/index.ts'
import { applyTax, taxRuleFor } from '#features/tax/server/index.ts'
import type { Actor, Call } from '#platform/http/route.ts'
import type { Work } from '#platform/work.ts'
import { allows, can } from '#shared/access.ts'
import { sum, toDecimal } from '#shared/money.ts'
import type { Estimate, estimateOrder, estimateSiteTax } from '../contract.ts'
import { priceDomain } from './price-domain.ts'
import { chooseItem, quote, type Item } from './quote.ts'

interface Asking {
  work: Work
  hostname: string
  actor: Actor | null
}

/** What `placeOrder` would invoice for these items. `place` is for a visitor's tax. */
export async function estimateItems(
  call: Asking,
  items: readonly Item[],
  discount: { code: string | undefined; field: string },
  place?: { country: string; state: string },
): Promise<Estimate> {
  const { work, actor } = call
  const { brand, currency } = await shopFor(call)
  const clientId = actor?.clientId ?? null
  const offers = items.map(({ offer }) => offer)
  const quoted = quote(items, await chooseDiscount(work, discount.code, offers, discount.field))
  const rule = await taxRuleFor(work, { brandId: brand.id, clientId, place: clientId ? undefined : place })
  const lines = quoted.flatMap((item) => item.lines)
  const amount = sum(lines.map((line) => line.total))
  const off = -sum(lines.filter(({ kind }) => kind === 'discount').map((line) => line.total))
  const credit =
    clientId && allows(can('read', 'credits', 'orders'), actor) ? await availableCredit(work, clientId) : 0
  const money = (minor: number): string => toDecimal(minor, currency)
  return {
    ...previewInvoice(lines, rule, currency),
    lines: lines.map((line) => ({ ...line, total: money(line.total) })),
    subtotal: money(amount + off),
    discount: money(off),
    credit: money(Math.min(credit, applyTax(amount, rule).total)),
    renewal_total: money(applyTax(sum(quoted.map((item) => item.renewal)), rule).total),
  }
}

export async function estimate(call: Call<typeof estimateOrder>): Promise<Estimate> {
  const { items: wanted, discounts, country, state } = call.body
  const shop = await shopFor(call)
  const items = []
  for (const [index, { package_id, addons, term, type, domain_name }] of wanted.entries()) {
    const fields = { package: `items.${index}.package_id`, addons: `items.${index}.addons` }
    const item = await chooseItem(call.work, shop, { packageId: package_id, addonIds: addons, term }, fields)
    items.push({
      ...(await priceDomain(call.work, item, type === 'transfer')),
      name: domain_name || undefined,
    })
  }
  return estimateItems(
    call,
    items,
    { code: discounts[0], field: 'discounts' },
    country ? { country, state } : undefined,
  )
}

export async function estimateTax(
  call: Pick<Call<typeof estimateSiteTax>, 'work' | 'hostname' | 'actor' | 'body'>,
): Promise<Estimate> {
  const { package_id: packageId, addon_ids: addonIds, term, discount_code: code } = call.body
  const item = await chooseItem(call.work, await shopFor(call), { packageId, addonIds, term })
  return estimateItems(call, [item], { code, field: 'discount_code' })
}

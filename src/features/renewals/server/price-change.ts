import type { AddonOffer, PackageOffer } from '#features/catalog/server/index.ts'
import { amountsOff } from '#features/discounts/server/index.ts'
import type { DraftLine } from '#features/invoices/server/index.ts'
import { invalid } from '#shared/api/errors.ts'
import { addDays, daysBetween, type CalendarDate } from '#shared/calendar.ts'
import { share } from '#shared/money.ts'
import { termFee, type Term } from '#shared/terms.ts'
import { t } from './messages.ts'
import { discountFor, type Subscription } from './subscription.ts'

// Pure rules. A change credits what was really paid for the days that are left, today included,
// and charges those days at the new price.

export interface PricedChange {
  after: Subscription
  lines: DraftLine[]
}

interface Rate {
  name: string
  /** For the whole period. */
  fee: number
}

function prorate(
  service: Subscription,
  today: CalendarDate,
  from: Rate | null,
  to: Rate | null,
): DraftLine[] {
  const { nickname, next_bill_date: next } = service
  const [days, of] = [daysBetween(today, next), daysBetween(service.period_start, next)]
  if (service.is_hourly || days <= 0) return []
  const period = { service_id: service.id, period_start: today, period_end: addDays(next, -1) }
  const charged = share(to?.fee ?? 0, days, of)
  // The difference is rounded once, and the credit is what makes the lines add up to it.
  const credited = share((to?.fee ?? 0) - (from?.fee ?? 0), days, of) - charged
  return [
    ...(to
      ? [{ ...period, description: t('partLine', { name: to.name, nickname, days, of }), total: charged }]
      : []),
    ...(from
      ? [{ ...period, description: t('unusedLine', { name: from.name, days, of }), total: credited }]
      : []),
  ]
}

export function priceResize(service: Subscription, offer: PackageOffer, today: CalendarDate): PricedChange {
  const moved = {
    ...service,
    package_id: offer.id,
    package_name: offer.name,
    term_fee: termFee(offer, service.term),
  }
  const listed = termFee(offer, service.period_term)
  const [off = 0] = amountsOff(discountFor(moved, service.period_term), [listed])
  const from = { name: service.package_name, fee: service.period_fee }
  // After a large discount, a cheaper package's list price can be more than was paid. Moving down never costs.
  const fee = Math.min(listed - off, moved.term_fee <= service.term_fee ? service.period_fee : Infinity)
  return {
    after: { ...moved, period_fee: fee },
    lines: prorate(service, today, from, { name: offer.name, fee }),
  }
}

/** `offer` is missing for an add-on that the service has and its package no longer offers. */
export function priceAddon(
  service: Subscription,
  addonId: number,
  offer: AddonOffer | undefined,
  quantity: number,
  today: CalendarDate,
): PricedChange {
  const { id: service_id, client_id, term, period_term } = service
  const bought = service.addons.find((addon) => addon.addon_id === addonId)
  const fresh = offer && {
    client_id,
    service_id,
    addon_id: addonId,
    name: offer.name,
    quantity: 0,
    period_fee: 0,
    term_fee: termFee(offer, term),
  }
  const before = bought ?? fresh
  const more = quantity - (before?.quantity ?? 0)
  if (!before || (more > 0 && !offer))
    throw invalid({ addon_id: `This add-on is not offered with ${service.package_name}` })

  const name = Math.abs(more) === 1 ? before.name : t('several', { name: before.name, count: Math.abs(more) })
  const listed = more * (offer && term !== period_term ? termFee(offer, period_term) : before.term_fee)
  const [, off = 0] = amountsOff(discountFor(service, period_term), [0, Math.max(listed, 0)])
  const fee = more >= 0 ? listed - off : share(before.period_fee, more, before.quantity)
  const changed = { ...before, quantity, period_fee: before.period_fee + fee }
  const after = { ...service, addons: [...service.addons.filter((addon) => addon !== bought), changed] }
  if (more === 0) return { after, lines: [] }
  return {
    after,
    lines:
      more > 0
        ? prorate(service, today, null, { name, fee })
        : prorate(service, today, { name, fee: -fee }, null),
  }
}

/** The period that is paid for runs out as it is. */
export function priceTerm(service: Subscription, offer: PackageOffer, term: Term): PricedChange {
  if (term === service.term) return { after: service, lines: [] }
  if (service.is_hourly) throw invalid({ term: 'This service is billed by the hour, and has no term' })
  if (offer.currency !== service.currency)
    throw invalid({ term: `${offer.name} is no longer sold in ${service.currency}` })
  if (term === 1 && ['domain', 'ssl'].includes(service.type))
    throw invalid({ term: 'This service is sold by the year' })
  const addons = service.addons.map((addon) => {
    const listed = offer.addons.find(({ id }) => id === addon.addon_id)
    return { ...addon, term_fee: listed ? termFee(listed, term) : share(addon.term_fee, term, service.term) }
  })
  return { after: { ...service, term, term_fee: termFee(offer, term), addons }, lines: [] }
}

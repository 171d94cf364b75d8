import * as z from 'zod'
import { availableCredit } from '#features/credits/server/index.ts'
import { chooseDiscount, countUse } from '#features/discounts/server/index.ts'
import { issueInvoice, type DraftLine } from '#features/invoices/server/index.ts'
import { lockAccount } from '#features/ledger/server/index.ts'
import { accountLanguage } from '#features/notifications/server/index.ts'
import { chooseMethod } from '#features/payments/server/index.ts'
import { addService } from '#features/services/server/index.ts'
import { applyTax, taxRuleFor } from '#features/tax/server/index.ts'
import { fixMeters } from '#features/usage/server/index.ts'
import { audit } from '#platform/audit.ts'
import { defineEvent } from '#platform/events.ts'
import { inLanguage } from '#platform/languages.ts'
import { asSystem, type Work } from '#platform/work.ts'
import { conflict } from '#shared/api/errors.ts'
import { addDays, addMonths, dateOf } from '#shared/calendar.ts'
import { readAmount, sum, toDecimal } from '#shared/money.ts'
import type { Purchase } from '../contract.ts'
import { unpaidOrderDays } from './cancel-order.ts'
import { startDelivery } from './delivery.ts'
import { t } from './messages.ts'
import { quote, type Item, type QuotedItem } from './quote.ts'
import { describePurchase } from './read-order.ts'
import type { Attribution } from './tables.ts'

export interface OrderedItem extends Item {
  nickname: string
  locationId?: number
  /** Writes the rows of what is sold, such as a server's or a domain's. It may throw to refuse the whole order. */
  reserve?(serviceId: number): Promise<{ siteId?: number } | void>
}

export interface NewOrder {
  clientId: number
  brandId: number
  /** From `chooseItem`. They share one invoice and one charge, and each is delivered by a task of its own. */
  items: readonly OrderedItem[]
  /** The invoice's. */
  description?: string
  discountCode?: string | undefined
  /** The account's default unless given. */
  methodId?: number | undefined
  expectedTotal?: string | undefined
  /** One checkout buys once: a repeat answers with the first purchase. */
  flowUuid?: string | undefined
  attribution?: Attribution
  /** Where faults are reported. */
  fields?: { discount: string; method: string }
}

/** A purchase has its invoice, and neither its orders nor their tasks yet. Reactions run in the system scope. */
export const orderPlaced = defineEvent(
  'orders.placed',
  z.object({ clientId: z.int(), brandId: z.int(), invoiceId: z.int(), methodId: z.int().nullable() }),
)

/** Each may hold a place on a host. */
const declinedOrdersPerClient = 10

async function refuseTooManyUnpaid({ db }: Work, clientId: number): Promise<void> {
  const declined = await db
    .selectFrom('orders')
    .innerJoin('tasks', 'tasks.id', 'orders.task_id')
    .select('orders.invoice_id')
    .distinct()
    .where('orders.client_id', '=', clientId)
    .where('orders.status', '=', 'unpaid')
    .where('tasks.status', '=', 'failed')
    .execute()
  if (declined.length >= declinedOrdersPerClient)
    throw conflict(
      'too_many_unpaid_orders',
      `This account has ${declined.length} unpaid orders. Pay those first.`,
    )
}

async function addItem(
  work: Work,
  order: NewOrder,
  item: OrderedItem,
  quoted: QuotedItem,
): Promise<{ service_id: number; site_id: number | undefined }> {
  const fees = (index: number): { term_fee: number; period_fee: number } => ({
    term_fee: quoted.termFees[index] ?? 0,
    period_fee: quoted.periodFees[index] ?? 0,
  })
  const service_id = await addService(work, {
    ...fees(0),
    client_id: order.clientId,
    brand_id: order.brandId,
    package_id: item.offer.id,
    location_id: item.locationId ?? null,
    type: item.offer.type,
    nickname: item.nickname,
    term: item.term,
    currency: item.offer.currency,
    is_hourly: item.hourly ?? false,
    discount_id: quoted.recurringDiscount?.id ?? null,
    addons: item.addons.map((addon, index) => ({ addon_id: addon.id, ...fees(index + 1) })),
  })
  await fixMeters(work, service_id)
  return { service_id, site_id: (await item.reserve?.(service_id))?.siteId }
}

/** Writes the services, their invoice and their orders, and starts the tasks that take payment and deliver. */
export async function placeOrder(work: Work, order: NewOrder): Promise<[Purchase, ...Purchase[]]> {
  const {
    clientId,
    brandId,
    items,
    flowUuid,
    fields = { discount: 'discount_code', method: 'creditcard_id' },
  } = order
  const account = await lockAccount(work, clientId)
  const { currency } = account
  const purchases = async (invoiceId: number): Promise<[Purchase, ...Purchase[]]> => {
    const described = []
    for (const row of await work.db
      .selectFrom('orders')
      .selectAll()
      .where('invoice_id', '=', invoiceId)
      .orderBy('id')
      .execute())
      described.push(await describePurchase(work, row))
    const [first, ...rest] = described
    if (!first) throw new Error('An order needs an item')
    return [first, ...rest]
  }
  const ofClient = work.db.selectFrom('orders').select('invoice_id').where('client_id', '=', clientId)
  const earlier = flowUuid && (await ofClient.where('flow_uuid', '=', flowUuid).executeTakeFirst())
  if (earlier) return purchases(earlier.invoice_id)
  await refuseTooManyUnpaid(work, clientId)
  if (items.some(({ offer }) => offer.currency !== currency))
    throw conflict('price_changed', `This account now pays in ${currency}.`)

  const discount = await chooseDiscount(
    work,
    order.discountCode,
    items.map(({ offer }) => offer),
    fields.discount,
  )
  const quoted = quote(items, discount)
  const { total } = applyTax(
    sum(quoted.flatMap((item) => item.periodFees)),
    await taxRuleFor(work, { clientId, brandId }),
  )
  if (
    order.expectedTotal !== undefined &&
    readAmount(order.expectedTotal) !== readAmount(toDecimal(total, currency))
  )
    throw conflict(
      'price_changed',
      `The total is now ${toDecimal(total, currency)} ${currency}. Nothing was charged.`,
    )
  const needsMethod =
    order.methodId || items.some((item) => item.hourly) || total > (await availableCredit(work, clientId))
  const methodId = needsMethod
    ? await chooseMethod(work, account, { id: order.methodId }, fields.method)
    : null

  const period_start = dateOf(work.now)
  const lines: DraftLine[] = []
  const added = []
  for (const [index, item] of items.entries()) {
    const priced = quoted[index]
    if (!priced) continue
    const ids = await addItem(work, order, item, priced)
    const period = {
      service_id: ids.service_id,
      period_start,
      period_end: addDays(addMonths(period_start, item.term), -1),
    }
    lines.push(...priced.lines.map(({ description, total }) => ({ ...period, description, total })))
    added.push({ ...ids, item })
  }
  const language = await accountLanguage(work, clientId)
  const names = items.map(({ offer, nickname }) =>
    nickname === offer.name
      ? nickname
      : inLanguage(language, () => t('named', { name: offer.name, nickname })),
  )
  const invoiceId = await issueInvoice(work, {
    clientId,
    brandId,
    currency,
    description: order.description ?? names.join(', '),
    dueDate: addDays(period_start, account.payment_type === 'transfer' ? unpaidOrderDays - 1 : 0),
    lines,
    periods: added.filter(({ item }) => !item.hourly).map(({ service_id }) => ({ service_id, period_start })),
  })

  // After the brand's counter, as a cancellation locks them.
  if (discount) await countUse(work, discount.id, 1, fields.discount)
  await asSystem(work, (system) => orderPlaced.emit(system, { clientId, brandId, invoiceId, methodId }))
  for (const [index, { item, ...ids }] of added.entries()) {
    const row = await work.db
      .insertInto('orders')
      .values({
        ...ids,
        ...(index === 0 && { flow_uuid: flowUuid, discount_id: discount?.id }),
        client_id: clientId,
        type: item.offer.type,
        status: 'unpaid',
        invoice_id: invoiceId,
        attribution: JSON.stringify(order.attribution ?? {}),
        created_at: work.now,
      })
      .returningAll()
      .executeTakeFirstOrThrow()
    await audit(work, clientId, 'orders.placed', {
      id: row.id,
      service_id: ids.service_id,
      invoice_id: invoiceId,
    })
    await startDelivery(work, row, methodId)
  }
  return purchases(invoiceId)
}

import { sql } from 'kysely'
import { invoiceVoided, lockInvoice } from '#features/invoices/server/index.ts'
import { notifyClient } from '#features/notifications/server/index.ts'
import { deliverHeldOrders, orderPlaced, refuseHeldOrders } from '#features/orders/server/index.ts'
import { audit } from '#platform/audit.ts'
import type { Call } from '#platform/http/route.ts'
import { publish } from '#platform/live.ts'
import { asSystem, type Work } from '#platform/work.ts'
import { conflict, notFound } from '#shared/api/errors.ts'
import { dateOf } from '#shared/calendar.ts'
import type { decideReview, ReviewStatus } from '../contract.ts'
import { t } from './messages.ts'
import { reasonsToHold, reviewRules, type Evidence } from './rules.ts'

async function gatherEvidence(
  { db, now }: Work,
  clientId: number,
  invoiceId: number,
): Promise<Evidence | undefined> {
  const recently = sql`client_id = ${clientId} and created_at > ${now}::timestamptz - interval '24 hours'`
  const { rows } = await sql<Evidence>`
    select total, currency, coalesce(bill_to ->> 'country', '') as country,
      coalesce(holder.email, '') as email, holder.verified_at is not null as verified,
      (select count(distinct invoice_id) from orders where ${recently}) as purchases,
      (select count(*) from payments where ${recently} and status = 'failed') as declines,
      (select ${dateOf(now)}::date - min(payment_date) from payments
        where client_id = ${clientId} and status = 'succeeded') as days_since_first_payment,
      (select status from order_reviews where client_id = ${clientId} and status <> 'cancelled'
        order by id desc limit 1) as last_review
    from invoices left join (
      select email, verified_at from memberships join users on users.id = user_id
      where client_id = ${clientId} and is_owner order by user_id limit 1) holder on true
    where id = ${invoiceId}`.execute(db)
  return rows[0]
}

async function tellCustomer(
  work: Work,
  invoiceId: number,
  status: Exclude<ReviewStatus, 'cancelled'>,
): Promise<void> {
  const { client_id: clientId, brand_id: brandId, description } = await lockInvoice(work, invoiceId)
  await publish(work, clientId, 'orders', { topic: 'changed', feature: 'orders' })
  await notifyClient(work, { clientId, brandId, about: 'orders' }, () => ({
    subject: t(`${status}Subject`),
    text: t(`${status}Text`, { description }),
  }))
}

export const holdDoubtfulOrders = orderPlaced.on(async (work, { clientId, invoiceId, methodId }) => {
  const evidence = await gatherEvidence(work, clientId, invoiceId)
  const reasons = evidence ? reasonsToHold(await reviewRules.read(work.db), evidence) : []
  if (reasons.length === 0) return
  await work.db
    .insertInto('order_reviews')
    .values({
      client_id: clientId,
      invoice_id: invoiceId,
      method_id: methodId,
      status: 'pending',
      reasons,
      ip: work.cause.ip,
      created_at: work.now,
    })
    .execute()
  await audit(work, clientId, 'orders.held', { invoice_id: invoiceId })
  await tellCustomer(work, invoiceId, 'pending')
})

export const dropCancelledReviews = invoiceVoided.on(async (work, { invoiceId }) => {
  await asSystem(work, ({ db }) =>
    db
      .updateTable('order_reviews')
      .set({ status: 'cancelled' })
      .where('invoice_id', '=', invoiceId)
      .where('status', '=', 'pending')
      .execute(),
  )
})

export async function decide({
  work,
  actor,
  params,
  body,
  attribute,
  note,
}: Call<typeof decideReview>): Promise<null> {
  const review = await work.db
    .selectFrom('order_reviews')
    .selectAll()
    .where('id', '=', params.id)
    .executeTakeFirst()
  if (!review) throw notFound('review')
  const invoice = await lockInvoice(work, review.invoice_id)
  const decided = await work.db
    .updateTable('order_reviews')
    .set({ ...body, decided_by: actor.userId })
    .where('id', '=', review.id)
    .where('status', '=', 'pending')
    .returning('id')
    .executeTakeFirst()
  if (!decided) throw conflict('review_ended', 'This order is no longer waiting for review.')
  if (body.status === 'approved' && invoice.status === 'refunded')
    throw conflict('order_refunded', 'Its invoice was refunded, so this order can only be rejected.')
  if (body.status === 'approved') await deliverHeldOrders(work, invoice.id, review.method_id)
  else await refuseHeldOrders(work, invoice.id)
  await tellCustomer(work, invoice.id, body.status)
  attribute({ clientId: review.client_id })
  note({ ...body, invoice_id: invoice.id })
  return null
}

import { creditNoteSchema, invoiceScreenPath, type CreditNote } from '#features/invoices/contract.ts'
import {
  lockInvoice,
  presentCreditNote,
  readInvoice,
  uncredited,
  type LockedInvoice,
} from '#features/invoices/server/index.ts'
import { notifyClient } from '#features/notifications/server/index.ts'
import { oncePerStaffKey } from '#platform/http/idempotency.ts'
import { route, type Call, type Route } from '#platform/http/route.ts'
import { systemWork } from '#platform/work.ts'
import { minorAt } from '#shared/amount-fields.ts'
import { conflict, invalid, notFound } from '#shared/api/errors.ts'
import { dateOf } from '#shared/calendar.ts'
import type { Values } from '#shared/messages.ts'
import { formatMinor, toDecimal, toMinor } from '#shared/money.ts'
import { creditInvoice, getAnyInvoice, identifyPayment, recordTransfer, type Payment } from '../contract.ts'
import { requireGateway } from './gateways.ts'
import { t } from './messages.ts'
import { paymentsOfInvoice, readPayment } from './read-payments.ts'
import { bookPayment, recordCharge } from './record-charge.ts'
import { refundInvoice } from './refunds.ts'

async function correct(
  { work, body, note }: Call<typeof creditInvoice>,
  invoice: LockedInvoice,
): Promise<CreditNote> {
  const { id, client_id: clientId, currency, full_id } = invoice
  const left = await uncredited(work, invoice)
  const total = body.amount === undefined ? left : minorAt('amount', body.amount, currency)
  if (total > left)
    throw invalid({ amount: `Only ${formatMinor(left, currency)} of this invoice is left to credit` })
  const dispute = await work.db
    .selectFrom('disputes')
    .innerJoin('payments', 'payments.id', 'disputes.payment_id')
    .select('disputes.id')
    .where('payments.invoice_id', '=', id)
    .where('disputes.status', '=', 'open')
    .executeTakeFirst()
  if (dispute)
    throw conflict('payment_disputed', 'Its payment is disputed. A refund now could pay the customer twice.')
  const issued = await refundInvoice(work, id, {
    total,
    reason: body.reason,
    isTyped: true,
    to: body.refund_to,
  })
  if (!issued) throw conflict('nothing_to_credit', `Nothing of invoice ${full_id} is left to credit.`)

  note({ total, currency, refund_to: body.refund_to })
  const about = (): Values => ({
    note: issued.full_id,
    invoice: full_id,
    amount: formatMinor(total, currency),
    reason: body.reason,
  })
  await notifyClient(work, { clientId, brandId: invoice.brand_id, about: 'invoices' }, ({ link }) => ({
    subject: t('creditNoteSubject', about()),
    text: t('creditNoteText', { ...about(), link: link(invoiceScreenPath(id)) }),
  }))
  return presentCreditNote(issued, currency)
}

async function bookTransfer({
  work,
  params,
  body,
  attribute,
  note,
}: Call<typeof recordTransfer>): Promise<Payment> {
  const invoice = await lockInvoice(work, params.id)
  const { id, client_id, currency } = invoice
  const amount = minorAt('amount', body.amount, currency)
  const payment = await work.db
    .insertInto('payments')
    .values({
      client_id,
      invoice_id: id,
      attempt: `transfer:${id}:${body.reference}`,
      type: 'transfer',
      method: t('transfer'),
      amount,
      currency,
      status: 'succeeded',
      reference: body.reference,
      payment_date: dateOf(work.now),
      created_at: work.now,
    })
    .onConflict((earlier) => earlier.column('attempt').doNothing())
    .returningAll()
    .executeTakeFirst()
  if (!payment)
    throw conflict(
      'transfer_recorded',
      'A transfer with this reference is recorded for this invoice already.',
    )
  attribute({ clientId: client_id })
  note({ amount, currency })
  await bookPayment(work, invoice, payment)
  return readPayment(work, payment.id)
}

export const staffRoutes: Route[] = [
  route(getAnyInvoice, async ({ work, params: { id } }) => {
    const invoice = await readInvoice(work, id)
    const total = toMinor(invoice.total, invoice.currency) ?? 0
    const creditable = toDecimal(await uncredited(work, { id, total }), invoice.currency)
    return { ...invoice, creditable, payments: await paymentsOfInvoice(work, id) }
  }),
  route(recordTransfer, bookTransfer),
  route(identifyPayment, {
    async prepare({ platform, params, body }) {
      const payment = await systemWork(
        platform,
        'payment:identify',
      )(({ db }) => db.selectFrom('payments').selectAll().where('id', '=', params.id).executeTakeFirst())
      if (!payment) throw notFound('payment')
      if (payment.status !== 'pending')
        throw conflict('payment_settled', `This payment is ${payment.status} already.`)
      const charge = await requireGateway(platform, payment.gateway).findCharge(body.reference, payment.key)
      return { payment, charge }
    },
    async handle({ work, attribute }, { payment, charge }) {
      attribute({ clientId: payment.client_id })
      await recordCharge(work, payment, charge)
      return readPayment(work, payment.id)
    },
  }),
  route(creditInvoice, async (call) => {
    const invoice = await lockInvoice(call.work, call.params.id)
    call.attribute({ clientId: invoice.client_id })
    return oncePerStaffKey(call, invoice.client_id, creditNoteSchema, () => correct(call, invoice))
  }),
]

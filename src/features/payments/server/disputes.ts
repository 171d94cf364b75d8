import * as z from 'zod'
import { lockInvoice, setInvoiceStatus } from '#features/invoices/server/index.ts'
import { postEntry } from '#features/ledger/server/index.ts'
import { audit } from '#platform/audit.ts'
import { defineJob } from '#platform/jobs/job.ts'
import type { Dispute } from '#platform/ports/payment-gateway.ts'
import type { Work } from '#platform/work.ts'
import { paymentReturned } from './events.ts'
import { requireGateway } from './gateways.ts'
import { applyMoney, type PaymentRow } from './record-charge.ts'
import { refundPaymentJob } from './refunds.ts'
import { settlePayment } from './settle-payments.ts'

/**
 * The money is set apart while a dispute is open, and a lost one makes the invoice owed again. A decision can be
 * overturned either way. Money that returns after its invoice was paid anew becomes credit.
 */
async function recordDispute(
  work: Work,
  payment: PaymentRow,
  reference: string,
  { status, reason, amountMinor }: Dispute,
): Promise<void> {
  const { id: paymentId, client_id: clientId, invoice_id: invoiceId, currency } = payment
  const amount = Math.min(amountMinor, payment.amount)
  const invoice = await lockInvoice(work, invoiceId)
  const before = await work.db
    .selectFrom('disputes')
    .selectAll()
    .where('reference', '=', reference)
    .executeTakeFirst()
  // A lost one stays so while it is appealed.
  if (before?.status === status || (before?.status === 'lost' && status === 'open')) return

  const standing = { status, amount, turns: (before?.turns ?? 0) + 1 }
  const { id } = await work.db
    .insertInto('disputes')
    .values({
      ...standing,
      client_id: clientId,
      payment_id: paymentId,
      reference,
      reason,
      created_at: work.now,
    })
    .onConflict((same) => same.column('reference').doUpdateSet(standing))
    .returning('id')
    .executeTakeFirstOrThrow()
  const action = status === 'open' ? 'payments.disputed' : `payments.dispute-${status}`
  await audit(work, clientId, action, { id: paymentId, amount, currency, reason })
  const key = `dispute:${id}:${standing.turns}`
  if (before?.status === 'lost')
    return void (await applyMoney(work, invoice, { key, account: 'gateway', amount: before.amount }))

  const disputed = (status === 'open' ? amount : 0) - (before?.status === 'open' ? before.amount : 0)
  const lost = status === 'lost' ? amount : 0
  const amounts = { disputed, receivable: lost, gateway: -disputed - lost }
  await postEntry(work, { clientId, currency, invoiceId, key, amounts })
  // A refund in the dashboard was not booked while the dispute was open.
  if (status === 'won') await refundPaymentJob.enqueue(work, { paymentId })
  if (status !== 'lost') return
  await setInvoiceStatus(work, invoice, 'open')
  await paymentReturned.emit(work, { paymentId, invoiceId, clientId, amount, currency })
}

export const followDisputeJob = defineJob({
  name: 'payments.follow-dispute',
  input: z.object({ gateway: z.string(), reference: z.string() }),
  // About a week.
  attempts: 180,
  async run(context, { gateway, reference }) {
    const dispute = await requireGateway(context.platform, gateway).findDispute(reference)
    if (!dispute) return
    const payment = await context.transact(({ db }) =>
      db
        .selectFrom('payments')
        .selectAll()
        .where((row) => row.and({ gateway, reference: dispute.chargeReference }))
        .executeTakeFirst(),
    )
    // The gateway's account may take payments that are not the portal's.
    if (!payment) return
    // The news of its success may still be on its way.
    await settlePayment(context, { paymentId: payment.id })
    await context.transact((work) => recordDispute(work, payment, reference, dispute))
  },
})

import { sql, type SelectQueryBuilder } from 'kysely'
import { paginate } from '#platform/db/paginate.ts'
import type { Tables } from '#platform/db/tables.ts'
import type { Call } from '#platform/http/route.ts'
import type { Work } from '#platform/work.ts'
import type { Page } from '#shared/api/endpoint.ts'
import { toDecimal } from '#shared/money.ts'
import { paymentTypes, type listPayments, type Payment, type PaymentType } from '../contract.ts'
import type { PaymentRow } from './record-charge.ts'

type Row = PaymentRow & Pick<Payment, 'invoice' | 'dispute'> & { refunded: number }

function selectPayments(work: Work): SelectQueryBuilder<Tables, 'payments', Row> {
  const invoice = sql<Payment['invoice']>`(
    select json_build_object('id', id, 'full_id', full_id, 'description', description)
    from invoices where id = payments.invoice_id)`
  const refunded = sql<number>`(
    select coalesce(sum(amount), 0) from refunds where payment_id = payments.id and status = 'succeeded')`
  const dispute = sql<
    Payment['dispute']
  >`(select status from disputes where payment_id = payments.id order by id desc limit 1)`
  return work.db
    .selectFrom('payments')
    .selectAll()
    .select([invoice.as('invoice'), refunded.as('refunded'), dispute.as('dispute')])
}

function presentPayment(row: Row): Payment {
  return {
    ...row,
    amount: toDecimal(row.amount, row.currency),
    refunded_amount: toDecimal(row.refunded, row.currency),
  }
}

export async function readPayment(work: Work, id: number): Promise<Payment> {
  return presentPayment(await selectPayments(work).where('id', '=', id).executeTakeFirstOrThrow())
}

export async function paymentsOfInvoice(work: Work, invoiceId: number): Promise<Payment[]> {
  return (await selectPayments(work).where('invoice_id', '=', invoiceId).orderBy('id', 'desc').execute()).map(
    presentPayment,
  )
}

export async function paymentTypeOf(
  { db }: Work,
  clientId: number,
): Promise<{ brand_id: number; currency: string; payment_type: PaymentType }> {
  const client = await db
    .selectFrom('clients')
    .selectAll()
    .where('id', '=', clientId)
    .executeTakeFirstOrThrow()
  return {
    ...client,
    payment_type: paymentTypes.find((type) => type === client.payment_type) ?? 'creditcard',
  }
}

/** A payment of the invoice is on its way, or its outcome is unknown. Waiting for confirmation is neither. */
export async function isBeingPaid(work: Work, invoiceId: number): Promise<boolean> {
  const payment = await latestPayment(work, invoiceId)
  return payment?.status === 'pending' && payment.confirmation_url === null
}

export function pageOfPayments({ work, actor, query }: Call<typeof listPayments>): Promise<Page<Payment>> {
  return paginate(
    selectPayments(work).where('client_id', '=', actor.clientId),
    { ...query, 'filter[invoice_id]': query['filter[invoice_id]'] ?? query.invoice_id },
    {
      fields: {
        id: 'id',
        amount: 'amount',
        status: 'status',
        invoice_id: 'invoice_id',
        payment_date: 'payment_date',
      },
      sortBy: 'payment_date',
      sortOrder: 'DESC',
    },
    presentPayment,
  )
}

export async function latestPayment(
  work: Work,
  invoiceId: number,
): Promise<(Payment & { methodId: number | null }) | null> {
  const row = await selectPayments(work)
    .where('invoice_id', '=', invoiceId)
    .orderBy(sql`status = 'pending'`, 'desc')
    .orderBy('id', 'desc')
    .limit(1)
    .executeTakeFirst()
  return row ? { ...presentPayment(row), methodId: row.method_id } : null
}

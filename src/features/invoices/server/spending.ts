import { sql } from 'kysely'
import type { Work } from '#platform/work.ts'
import type { Output } from '#shared/api/endpoint.ts'
import { toDecimal } from '#shared/money.ts'
import type { getSpending } from '../contract.ts'

export async function readSpending({ db }: Work, clientId: number): Promise<Output<typeof getSpending>> {
  const { rows } = await sql<{ start: string; currency: string; total: number }>`
    select start::date, newest.currency, (
      select coalesce(sum(total), 0)::bigint from invoices
      where client_id = ${clientId} and currency = newest.currency and status not in ('void', 'refunded')
        and invoice_date >= start::date and invoice_date < (start + interval '1 month')::date) as total
    from (
      select currency, date_trunc('month', invoice_date::timestamp) as month from invoices
      where client_id = ${clientId} order by invoice_date desc, id desc limit 1) newest,
      generate_series(month - interval '11 months', month, interval '1 month') start
    order by 1`.execute(db)
  return { months: rows.map((row) => ({ ...row, total: toDecimal(row.total, row.currency) })) }
}

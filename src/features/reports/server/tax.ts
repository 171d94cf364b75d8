import { sql } from 'kysely'
import type { Work } from '#platform/work.ts'
import type { Output } from '#shared/api/endpoint.ts'
import { sum, toDecimal } from '#shared/money.ts'
import type { getTaxReport, ReportScope } from '../contract.ts'
import { monthsOf } from './scope.ts'

type Report = Output<typeof getTaxReport>
type RateRow = Omit<Report['rates'][number], 'net' | 'tax'> & { net: number; tax: number }

export async function taxReport({ db }: Work, scope: ReportScope): Promise<Report> {
  const { currency, from, to } = scope
  const money = (minor: number): string => toDecimal(minor, currency)
  const papers = sql`
    select id as invoice_id, invoice_date as day, subtotal as net, tax from invoices
    where currency = ${currency} and invoice_date between ${from} and ${to}
    union all
    select invoice_id, issue_date, -note.subtotal, -note.tax from credit_notes note join invoices on invoices.id = invoice_id
    where currency = ${currency} and issue_date between ${from} and ${to}`
  const months = await sql<{ month: string; net: number; tax: number }>`
    select month, coalesce(sum(net), 0)::bigint as net, coalesce(sum(tax), 0)::bigint as tax
    from (${monthsOf(scope)}) months left join (select day, sum(net) as net, sum(tax) as tax from (${papers}) papers group by day) days
      on day between first_day and last_day
    group by month order by month`.execute(db)
  // A credit note has one figure of tax. Running totals share it among its invoice's rates without losing a cent.
  const rates = await sql<RateRow>`
    select seller ->> 'name' as seller, coalesce(bill_to ->> 'country', '') as country,
      coalesce(bill_to ->> 'state', '') as state, tax_treatment as treatment,
      coalesce(rate.name, '') as name, coalesce(rate_ppm / 10000.0, 0)::float8 as percent, sum(net)::bigint as net,
      sum(coalesce(round(papers.tax * so_far / nullif(invoices.tax, 0))
        - round(papers.tax * (so_far - amount) / nullif(invoices.tax, 0)), papers.tax))::bigint as tax
    from (select invoice_id, sum(net) as net, sum(tax) as tax from (${papers}) papers group by 1) papers
    join invoices on invoices.id = invoice_id
    left join lateral (
      select *, sum(amount) over (rows unbounded preceding) as so_far
      from jsonb_to_recordset(taxes) as each_rate (name text, rate_ppm integer, amount bigint)) rate on true
    group by 1, 2, 3, 4, 5, 6 order by 1, 2, 3, 4, 5, 6`.execute(db)
  return {
    ...scope,
    net: money(sum(months.rows.map(({ net }) => net))),
    tax: money(sum(months.rows.map(({ tax }) => tax))),
    months: months.rows.map(({ month, tax }) => ({ month, tax: money(tax) })),
    rates: rates.rows.map((row) => ({ ...row, net: money(row.net), tax: money(row.tax) })),
  }
}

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
  // Invoices that are taxed alike are counted first, so that few rows reach the sharing below.
  const kind = sql`seller ->> 'name' as seller, coalesce(bill_to ->> 'country', '') as country,
    coalesce(bill_to ->> 'state', '') as state, tax_treatment as treatment, taxes, invoices.tax as invoiced`
  const months = await sql<{ month: string; net: number; tax: number }>`
    select month, coalesce(sum(net), 0)::bigint as net, coalesce(sum(tax), 0)::bigint as tax
    from (${monthsOf(scope)}) months left join (
      select invoice_date as day, sum(subtotal) as net, sum(tax) as tax from invoices
      where currency = ${currency} and invoice_date between ${from} and ${to} group by 1
      union all
      select issue_date, -sum(note.subtotal), -sum(note.tax) from credit_notes note join invoices on invoices.id = invoice_id
      where currency = ${currency} and issue_date between ${from} and ${to} group by 1) days on day between first_day and last_day
    group by month order by month`.execute(db)
  // A credit note has one figure of tax. Running totals share it among its invoice's rates without losing a cent.
  const rates = await sql<RateRow>`
    select seller, country, state, treatment,
      coalesce(rate.name, '') as name, coalesce(rate_ppm / 10000.0, 0)::float8 as percent, sum(net)::bigint as net,
      sum(coalesce(round(tax * so_far / nullif(invoiced, 0)) - round(tax * (so_far - amount) / nullif(invoiced, 0)), tax))::bigint as tax
    from (
      select ${kind}, sum(subtotal) as net, sum(tax) as tax from invoices
      where currency = ${currency} and invoice_date between ${from} and ${to} group by 1, 2, 3, 4, 5, 6
      union all
      select ${kind}, -sum(note.subtotal), -sum(note.tax) from credit_notes note join invoices on invoices.id = invoice_id
      where currency = ${currency} and issue_date between ${from} and ${to} group by invoices.id) papers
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

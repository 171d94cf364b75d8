import { sql, type RawBuilder } from 'kysely'
import { amountDue } from '#features/invoices/server/index.ts'
import type { Work } from '#platform/work.ts'
import type { Output } from '#shared/api/endpoint.ts'
import { dateOf } from '#shared/calendar.ts'
import { sum, toDecimal } from '#shared/money.ts'
import { ageBands, type getAgeingReport, type ReportScope } from '../contract.ts'

export function unpaidInvoices(now: Date, currency: string): RawBuilder<unknown> {
  return sql`
    select *, (${[...ageBands]}::text[])[least(ceil(days_overdue / 30.0), 4) + 1] as band from (
      select invoices.id, client_id, name, full_id, due_date, ${amountDue}::bigint as due,
        greatest(${dateOf(now)}::date - due_date, 0) as days_overdue
      from invoices join clients on clients.id = client_id
      where status = 'open' and invoices.currency = ${currency}) unpaid`
}

export async function ageingReport(
  { db, now }: Work,
  scope: ReportScope,
): Promise<Output<typeof getAgeingReport>> {
  const unpaid = unpaidInvoices(now, scope.currency)
  const money = (minor: number): string => toDecimal(minor, scope.currency)
  const bands = await sql<{ band: string; invoices: number; due: number }>`
    select band, count(*) as invoices, sum(due)::bigint as due from (${unpaid}) unpaid group by band`.execute(
    db,
  )
  const debtors = await sql<{
    id: number
    name: string
    invoices: number
    days_overdue: number
    due: number
  }>`
    select client_id as id, name, count(*) as invoices, max(days_overdue) as days_overdue, sum(due)::bigint as due
    from (${unpaid}) unpaid group by client_id, name order by due desc, id limit 25`.execute(db)
  return {
    ...scope,
    total: money(sum(bands.rows.map(({ due }) => due))),
    bands: ageBands.map((band) => {
      const { invoices = 0, due = 0 } = bands.rows.find((row) => row.band === band) ?? {}
      return { band, invoices, due: money(due) }
    }),
    debtors: debtors.rows.map((row) => ({ ...row, due: money(row.due) })),
  }
}

import { sql, type RawBuilder } from 'kysely'
import type { Work } from '#platform/work.ts'
import type { Output } from '#shared/api/endpoint.ts'
import { sum, toDecimal } from '#shared/money.ts'
import type { getLedgerReport, ReportScope } from '../contract.ts'
import { monthsOf } from './scope.ts'

export function ledgerLines(currency: string): RawBuilder<unknown> {
  return sql`
    select line.*, key, (created_at at time zone 'UTC')::date as day
    from ledger_lines line join ledger_entries entry on entry.id = entry_id where currency = ${currency}`
}

export async function ledgerReport(
  { db }: Work,
  scope: ReportScope,
): Promise<Output<typeof getLedgerReport>> {
  const { currency, from, to } = scope
  const money = (minor: number): string => toDecimal(minor, currency)
  const { rows: days } = await sql<{ account: string; day: string; total: number; debits: number }>`
    select account, day, sum(amount)::bigint as total, sum(greatest(amount, 0))::bigint as debits
    from (${ledgerLines(currency)}) lines where day <= ${to} group by account, day order by account`.execute(
    db,
  )
  const months = await sql<{ month: string }>`${monthsOf(scope)}`.execute(db)
  const within = days.filter(({ day }) => day >= from)
  const add = (rows: typeof days, account: string, column: 'total' | 'debits'): number =>
    sum(rows.filter((row) => row.account === account).map((row) => row[column]))
  return {
    ...scope,
    months: months.rows.map(({ month }) => {
      const ofMonth = within.filter(({ day }) => day.startsWith(month))
      return { month, revenue: money(0 - add(ofMonth, 'revenue', 'total')) }
    }),
    accounts: [...new Set(days.map(({ account }) => account))].map((account) => {
      const [closing, change] = [add(days, account, 'total'), add(within, account, 'total')]
      const debits = add(within, account, 'debits')
      return {
        account,
        opening: money(closing - change),
        debits: money(debits),
        credits: money(debits - change),
        closing: money(closing),
      }
    }),
  }
}

import { sql, type RawBuilder } from 'kysely'
import type { Work } from '#platform/work.ts'
import type { Output } from '#shared/api/endpoint.ts'
import { toDecimal } from '#shared/money.ts'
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
  const accounts = await sql<{ account: string; opening: number; debits: number; credits: number }>`
    select account, coalesce(sum(amount) filter (where day < ${from}), 0)::bigint as opening,
      coalesce(sum(amount) filter (where day >= ${from} and amount > 0), 0)::bigint as debits,
      coalesce(-sum(amount) filter (where day >= ${from} and amount < 0), 0)::bigint as credits
    from (${ledgerLines(currency)}) lines where day <= ${to} group by account order by account`.execute(db)
  const months = await sql<{ month: string; revenue: number }>`
    select month, coalesce(-sum(amount), 0)::bigint as revenue from (${monthsOf(scope)}) months
    left join (select day, sum(amount) as amount from (${ledgerLines(currency)}) lines where account = 'revenue' group by day) days
      on day between first_day and last_day
    group by month order by month`.execute(db)
  return {
    ...scope,
    months: months.rows.map(({ month, revenue }) => ({ month, revenue: money(revenue) })),
    accounts: accounts.rows.map(({ account, opening, debits, credits }) => ({
      account,
      opening: money(opening),
      debits: money(debits),
      credits: money(credits),
      closing: money(opening + debits - credits),
    })),
  }
}

import { sql, type RawBuilder } from 'kysely'
import type { Work } from '#platform/work.ts'
import { invalid } from '#shared/api/errors.ts'
import { addMonths, dateOf } from '#shared/calendar.ts'
import { longestYears, type ReportQuery, type ReportScope } from '../contract.ts'

/** Fills in what the query leaves out. A report never reaches past today. */
export async function scopeOf({ db, now }: Work, query: ReportQuery): Promise<ReportScope> {
  const today = dateOf(now)
  const to = query.to && query.to < today ? query.to : today
  const from = query.from ?? addMonths(`${to.slice(0, 7)}-01`, -11)
  if (from > to) throw invalid({ from: `Choose a day up to ${to}` })
  if (addMonths(from, longestYears * 12) <= to)
    throw invalid({ from: `A report covers at most ${longestYears} years` })
  const { rows } = await sql<{
    currency: string
  }>`select currency from clients group by 1 order by count(*) desc, 1`.execute(db)
  const currencies = rows.map((row) => row.currency)
  return { from, to, currencies, currency: query.currency ?? currencies[0] ?? 'USD' }
}

/** Selects each `month` of the scope, with its `first_day` and `last_day` within it. */
export function monthsOf({ from, to }: ReportScope): RawBuilder<unknown> {
  return sql`
    select to_char(start, 'YYYY-MM') as month, greatest(start::date, ${from}::date) as first_day,
      least((start + interval '1 month')::date - 1, ${to}::date) as last_day
    from generate_series(date_trunc('month', ${from}::date::timestamp), ${to}::date::timestamp, interval '1 month') start`
}

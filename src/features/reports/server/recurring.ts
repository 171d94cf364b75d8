import { sql } from 'kysely'
import { defineSchedule } from '#platform/jobs/job.ts'
import type { Work } from '#platform/work.ts'
import type { Output } from '#shared/api/endpoint.ts'
import { dateOf } from '#shared/calendar.ts'
import { toDecimal } from '#shared/money.ts'
import type { getChurnReport, getRevenueReport, ReportScope } from '../contract.ts'
import { monthsOf } from './scope.ts'

/** Services that were delivered and are billed by the term, with a month's share of the current period's price. */
const subscriptions = sql`
  select id, client_id, currency, start_date, least(suspended_on, ended_on) as stopped_on,
    round((period_fee + coalesce(addons.fee, 0))::numeric / period_term) as amount
  from services left join (select service_id, sum(period_fee) as fee from service_addons group by 1) addons on service_id = id
  where status <> 'pending' and not is_hourly
    and not exists (select from orders where service_id = services.id and status <> 'completed' and services.status = 'cancelled')`

/** A service's row holds only today's price, so earlier ones are kept here. */
export const recordFees = defineSchedule({
  name: 'reports.record-fees',
  everyMinutes: 1440,
  run: ({ transact }) =>
    transact(async ({ db, now }) => {
      // It runs at midnight, so a change was made the day before.
      await sql`
        insert into monthly_fees (client_id, service_id, since, amount)
        select client_id, id,
          case when last.since is null then date '1970-01-01' else greatest(last.since, ${dateOf(now)}::date - 1) end, live.amount
        from (${subscriptions}) live left join (
          select distinct on (service_id) service_id, since, amount from monthly_fees order by service_id, since desc) last on service_id = id
        where live.amount is distinct from last.amount
        on conflict (service_id, since) do update set amount = excluded.amount`.execute(db)
    }),
})

interface Movement {
  month: string
  opening: number
  added: number
  lost: number
  closing: number
  services: number
  customers: number
  customers_gained: number
  customers_lost: number
}

/**
 * Compares the evening before each month with its last evening. It adds up the days on which a fee began or
 * ended, which are far fewer than each service's months. What came before the report counts as the month ''.
 */
async function movements({ db, now }: Work, scope: ReportScope): Promise<Movement[]> {
  const today = sql`${dateOf(now)}::date`
  const { rows } = await sql<Movement>`
    with live as (select * from (${subscriptions}) every where currency = ${scope.currency}),
    fees as (
      select live.client_id, id, start_date, stopped_on, since, fee.amount from live join monthly_fees fee on service_id = id
        where since < ${today}
      union all select client_id, id, start_date, stopped_on, ${today}, amount from live
      union all select client_id, id, start_date, stopped_on, start_date, amount from live
        where start_date < ${today} and not exists (select from monthly_fees where service_id = id)),
    spans as (
      select client_id, id, amount::bigint, greatest(since, start_date) as since,
        least(lead(since) over (partition by id order by since), stopped_on, 'infinity') as until from fees),
    changes as (
      select client_id, id, case when day < ${scope.from} then date '-infinity' else day - date_part('day', day)::int + 1 end as start,
        sum(sign * amount)::bigint as amount, sum(sign) as services
      from spans, lateral (values (since, 1), (until, -1)) edge (day, sign)
      where since < until and day <= ${scope.to} group by 1, 2, 3),
    by_customer as (
      select start, sum(amount) as amount, sum(services)::int as services,
        sum(sum(services)::int) over (partition by client_id order by start) as running,
        sum(amount) filter (where services > 0) as added, -sum(amount) filter (where services < 0) as lost
      from changes where amount <> 0 or services <> 0 group by client_id, start),
    by_month as (
      select coalesce(to_char(start, 'YYYY-MM'), '') as month, sum(amount) as amount, sum(services) as services,
        sum(added) as added, sum(lost) as lost, count(*) filter (where running > 0 and running = services) as gained,
        count(*) filter (where running = 0 and services < 0) as left_us
      from by_customer group by start)
    select * from (
      select month, coalesce(sum(amount) over earlier, 0)::bigint as opening, coalesce(sum(amount) over so_far, 0)::bigint as closing,
        coalesce(added, 0)::bigint as added, coalesce(lost, 0)::bigint as lost,
        coalesce(sum(services) over so_far, 0)::bigint as services,
        coalesce(sum(gained - left_us) over earlier, 0)::bigint as customers,
        coalesce(gained, 0) as customers_gained, coalesce(left_us, 0) as customers_lost
      from (${monthsOf(scope)}) months full join by_month using (month)
      window so_far as (order by month), earlier as (order by month rows between unbounded preceding and 1 preceding)) totals
    where month <> '' order by month`.execute(db)
  return rows
}

export async function revenueReport(
  work: Work,
  scope: ReportScope,
): Promise<Output<typeof getRevenueReport>> {
  const money = (minor: number): string => toDecimal(minor, scope.currency)
  const months = (await movements(work, scope)).map(({ month, opening, added, lost, closing, services }) => ({
    month,
    opening: money(opening),
    added: money(added),
    changed: money(closing - opening - added + lost),
    lost: money(lost),
    closing: money(closing),
    services,
  }))
  return { ...scope, months }
}

const percent = (part: number, whole: number): number | null =>
  whole === 0 ? null : Math.round((part / whole) * 10_000) / 100

export async function churnReport(work: Work, scope: ReportScope): Promise<Output<typeof getChurnReport>> {
  const months = (await movements(work, scope)).map((row) => ({
    month: row.month,
    customers: row.customers,
    gained: row.customers_gained,
    lost: row.customers_lost,
    customer_percent: percent(row.customers_lost, row.customers),
    lost_revenue: toDecimal(row.lost, scope.currency),
    revenue_percent: percent(row.lost, row.opening),
  }))
  return { ...scope, months }
}

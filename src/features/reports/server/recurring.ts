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

/** Compares the evening before each month with its last evening. */
async function movements({ db, now }: Work, scope: ReportScope): Promise<Movement[]> {
  const today = sql`${dateOf(now)}::date`
  const { rows } = await sql<Movement>`
    with months as (${monthsOf(scope)}),
    live as (select * from (${subscriptions}) every where currency = ${scope.currency}),
    fees as (
      select service_id, since, amount from monthly_fees where since < ${today}
      union all select id, ${today}, amount from live
      union all select id, start_date, amount from live where not exists (select from monthly_fees where service_id = id)
        and start_date < ${today}),
    spans as (
      select client_id, id, fees.amount, greatest(since, start_date) as since,
        least(lead(since) over (partition by id order by since), stopped_on, 'infinity') as until
      from live join fees on service_id = id),
    by_service as (
      select month, client_id,
        max(amount) filter (where since < first_day and until >= first_day) as opening,
        max(amount) filter (where since <= last_day and until > last_day) as closing
      from months join spans on since <= last_day and until >= first_day group by month, client_id, id),
    by_customer as (
      select month, sum(opening) as opening, sum(closing) as closing, count(closing) as services,
        sum(closing) filter (where opening is null) as added, sum(opening) filter (where closing is null) as lost
      from by_service group by month, client_id)
    select month, coalesce(sum(opening), 0)::bigint as opening, coalesce(sum(closing), 0)::bigint as closing,
      coalesce(sum(added), 0)::bigint as added, coalesce(sum(lost), 0)::bigint as lost,
      coalesce(sum(services), 0)::bigint as services, count(opening) as customers,
      count(closing) filter (where opening is null) as customers_gained,
      count(opening) filter (where closing is null) as customers_lost
    from months left join by_customer using (month) group by month order by month`.execute(db)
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

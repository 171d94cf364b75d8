import { sql, type RawBuilder } from 'kysely'
import { paginate } from '#platform/db/paginate.ts'
import { route, type Route } from '#platform/http/route.ts'
import { asSystem, type Work } from '#platform/work.ts'
import type { CalendarDate } from '#shared/calendar.ts'
import { toDecimal } from '#shared/money.ts'
import { listCommissions, listReferrals, type Balance, type Commission, type Programme } from '../contract.ts'
import { isHeld } from './hold.ts'

/** For the row of `commissions` in a query. */
function commissionStatus(now: Date): RawBuilder<Commission['status']> {
  return sql`case
    when payout_id is null then case when ${isHeld(now)} then 'held' else 'available' end
    when (select status from payouts where id = payout_id) = 'succeeded' then 'paid' else 'pending' end`
}

/** The account's own currency is always there, and first. A payout on its way counts as paid. */
export async function balancesOf(
  work: Work,
  account: { id: number; currency: string },
  programme: Programme,
): Promise<[Balance, ...Balance[]]> {
  const { rows } = await asSystem(work, ({ db, now }) =>
    sql<{ currency: string; held: number; available: number; paid: number }>`
    select currency,
      coalesce(sum(amount) filter (where payout_id is null and ${isHeld(now)}), 0) as held,
      coalesce(sum(amount) filter (where payout_id is null and not ${isHeld(now)}), 0) as available,
      coalesce(sum(amount) filter (where payout_id is not null), 0) as paid
    from commissions where client_id = ${account.id} and programme = ${programme} group by 1 order by 1`.execute(
      db,
    ),
  )
  const balanceIn = (currency: string): Balance => {
    const row = rows.find((each) => each.currency === currency)
    const money = (minor = 0): string => toDecimal(minor, currency)
    return { currency, held: money(row?.held), available: money(row?.available), paid: money(row?.paid) }
  }
  const others = rows.map(({ currency }) => currency).filter((currency) => currency !== account.currency)
  return [balanceIn(account.currency), ...others.map(balanceIn)]
}

interface Earned {
  id: number
  identity: string
  start_date: CalendarDate
  pricing_type: Commission['pricing_type']
  amount: number
  currency: string
}

/** A service counts as recurring once a renewal of it has earned. */
const earnedByService = sql<Earned[]>`(
  select coalesce(json_agg(service order by id), '[]') from (
    select service_id as id, max(description) as identity, min(credit_date) as start_date, sum(amount) as amount,
      case when bool_or(pricing_type = 'recurring') then 'recurring' else 'one_time' end as pricing_type, currency
    from commissions where referral_id = referrals.id group by service_id, currency) service)`

export const earningRoutes: Route[] = [
  route(listReferrals, ({ work, actor, query }) =>
    paginate(
      work.db
        .selectFrom('referrals')
        .leftJoin('partner_links as link', 'link.id', 'referrals.link_id')
        .select(['referrals.id', 'referred_date', 'referrals.status', 'link.name as link_name'])
        .select(earnedByService.as('services'))
        .where('referrals.client_id', '=', actor.clientId)
        .where('programme', '=', 'partner'),
      query,
      {
        fields: { id: 'referrals.id', referred_date: 'referred_date', status: 'referrals.status' },
        sortBy: 'referred_date',
        sortOrder: 'DESC',
      },
      (row) => ({
        ...row,
        services: row.services.map((service) => ({
          ...service,
          commission: toDecimal(service.amount, service.currency),
        })),
      }),
    ),
  ),
  route(listCommissions, ({ work: request, actor, query }) =>
    asSystem(request, (work) => {
      const status = commissionStatus(work.now)
      return paginate(
        work.db
          .selectFrom('commissions')
          .selectAll()
          .select(status.as('status'))
          .where('client_id', '=', actor.clientId)
          .where('programme', '=', 'partner'),
        query,
        {
          fields: { id: 'id', credit_date: 'credit_date', amount: 'amount', status },
          sortBy: 'credit_date',
          sortOrder: 'DESC',
        },
        (row) => ({ ...row, percent: row.rate / 100, amount: toDecimal(row.amount, row.currency) }),
      )
    }),
  ),
]

import { sql } from 'kysely'
import { lockAccount } from '#features/ledger/server/index.ts'
import { paginate } from '#platform/db/paginate.ts'
import { route, type Route } from '#platform/http/route.ts'
import type { Work } from '#platform/work.ts'
import { conflict, invalid } from '#shared/api/errors.ts'
import { dateOf, type CalendarDate } from '#shared/calendar.ts'
import { toDecimal } from '#shared/money.ts'
import * as calls from '../contract.ts'
import { friendCode } from './follow-link.ts'
import { allLevels, lockLevels } from './levels.ts'
import { linkUrl, siteNames } from './links.ts'
import { loadAccount, type PartnerAccount } from './partner-account.ts'
import { balancesOf } from './read-earnings.ts'

async function pastYear(
  { db, now }: Work,
  { id, currency }: PartnerAccount,
): Promise<calls.Partner['months']> {
  const { rows } = await sql<{ month: CalendarDate; hits: number; referrals: number; commission: number }>`
    select span.first as "month",
      (select coalesce(sum(hits), 0) from partner_hits
        where client_id = ${id} and day >= span.first and day < span.next) as hits,
      (select count(*) from referrals where client_id = ${id} and programme = 'partner' and status <> 'rejected'
        and referred_date >= span.first and referred_date < span.next) as referrals,
      (select coalesce(sum(amount), 0) from commissions where client_id = ${id} and programme = 'partner'
        and currency = ${currency} and credit_date >= span.first and credit_date < span.next) as commission
    from generate_series(-11, 0) back, cast(${`${dateOf(now).slice(0, 8)}01`} as date) this_month,
      lateral (select (this_month + make_interval(months => back))::date as first,
        (this_month + make_interval(months => back + 1))::date as next) span
    order by 1`.execute(db)
  return rows.map((row) => ({ ...row, commission: toDecimal(row.commission, currency) }))
}

async function describePartner(work: Work, clientId: number): Promise<calls.Partner> {
  const account = await loadAccount(work, clientId)
  const own = account.affiliate_level
  const level = (await allLevels(work)).find(({ name, is_default }) => (own ? name === own : is_default))
  if (!level) throw new Error('There is no default partner level')
  return {
    ...account.rules,
    id: account.id,
    currency: account.currency,
    is_affiliate: own !== null,
    can_join: own === null && !account.affiliate_ended,
    level,
    sites: siteNames(account.sites),
    balances: await balancesOf(work, account, 'partner'),
    months: await pastYear(work, account),
  }
}

const hits = sql<number>`(select coalesce(sum(hits), 0) from partner_hits where client_id = clients.id)`
const referrals = sql<number>`(select count(*) from referrals where client_id = clients.id and programme = 'partner')`

export const membershipRoutes: Route[] = [
  route(calls.getPartner, ({ work, actor }) => describePartner(work, actor.clientId)),
  route(calls.joinProgramme, async ({ work, actor: { clientId } }) => {
    await lockAccount(work, clientId)
    const partner = await describePartner(work, clientId)
    if (partner.is_affiliate) return partner
    if (!partner.can_join)
      throw conflict('partnership_ended', 'Ask support to make this account a partner again.')
    await work.db
      .updateTable('clients')
      .set({ affiliate_level: partner.level.name })
      .where('id', '=', clientId)
      .execute()
    return { ...partner, is_affiliate: true, can_join: false }
  }),
  route(calls.getFriendReferrals, async ({ work, actor }) => {
    const account = await loadAccount(work, actor.clientId)
    const counts = await work.db
      .selectFrom('referrals')
      .select(sql<number>`count(*) filter (where status <> 'rejected')`.as('signed_up'))
      .select(sql<number>`count(*) filter (where status = 'active')`.as('bought'))
      .where('client_id', '=', account.id)
      .where('programme', '=', 'friend')
      .executeTakeFirstOrThrow()
    const [balance] = await balancesOf(work, account, 'friend')
    const { friend_percent: percent, hold_days } = account.rules
    return { ...counts, balance, percent, hold_days, url: linkUrl(account.sites, friendCode(account.id)) }
  }),
  route(calls.listPartners, ({ work, query }) =>
    paginate(
      work.db
        .selectFrom('clients')
        .select(['id', 'name', 'affiliate_level as level', hits.as('hits'), referrals.as('referrals')])
        .where(sql<boolean>`(affiliate_level is not null or affiliate_ended)`),
      query,
      { fields: { id: 'id', name: 'name', hits, referrals }, sortBy: 'name', sortOrder: 'ASC' },
      (row) => row,
    ),
  ),
  route(calls.setPartnerLevel, async ({ work, params: { id }, body: { level }, note, attribute }) => {
    const levels = await lockLevels(work)
    await lockAccount(work, id)
    if (level !== null && !levels.some(({ name }) => name === level))
      throw invalid({ level: 'There is no such level' })
    await work.db
      .updateTable('clients')
      .set({ affiliate_level: level, affiliate_ended: level === null })
      .where('id', '=', id)
      .execute()
    attribute({ clientId: id })
    note({ level })
    return null
  }),
]

import { sql } from 'kysely'
import { billAccount } from '#features/collection/server/index.ts'
import type { DraftLine } from '#features/invoices/server/index.ts'
import type { Account, Chore } from '#features/ledger/server/index.ts'
import { notifyClient } from '#features/notifications/server/index.ts'
import { serviceBillingPath } from '#features/services/contract.ts'
import { startPeriods, suspendService } from '#features/services/server/index.ts'
import { markUsageBilled, usageAgenda, usageLines } from '#features/usage/server/index.ts'
import type { Work } from '#platform/work.ts'
import { addDays, dateOf, type CalendarDate } from '#shared/calendar.ts'
import { t } from './messages.ts'
import { pricePeriods, type Renewal } from './price-periods.ts'
import { selectSubscriptions, type Subscription } from './subscription.ts'

/** A suspended service is not renewed, nor one that is scheduled to end. */
const isRenewed = sql<boolean>`status = 'active' and not exists (
  select from service_cancellations where service_id = services.id)`

/** A domain is billed ahead, which leaves time to pay and to renew it before it expires. */
const domainDaysAhead = 30
const billingDay = sql<CalendarDate>`next_bill_date
  - case when type = 'domain' and auto_renew then ${sql.lit(domainDaysAhead)} else 0 end`

const agenda = sql`select client_id, ${billingDay} as day from services where ${isRenewed} union all ${usageAgenda}`

export interface Bill {
  brandId: number
  currency: string
  description: string
  lines: DraftLine[]
  periods: Renewal['periods']
}

interface Due {
  renewals: Renewal[]
  expiring: Subscription[]
  hasUsage: boolean
  /** One for each brand that the account has bought from. */
  bills: Bill[]
}

async function dueBy(work: Work, clientId: number, day: CalendarDate): Promise<Due> {
  const ofClient = selectSubscriptions(work).where('client_id', '=', clientId).orderBy('id')
  const due = await ofClient.where(isRenewed).where(billingDay, '<=', day).execute()
  const renewals = due
    .filter((service) => service.auto_renew)
    .map((service) => pricePeriods(service, addDays(day, service.type === 'domain' ? domainDaysAhead : 0)))
  const { rows } =
    await sql`select from (${usageAgenda}) due where client_id = ${clientId} and day <= ${day} limit 1`.execute(
      work.db,
    )
  const used = rows.length > 0 ? await usageLines(work, clientId, day) : []
  const services = used.length > 0 ? await ofClient.execute() : due

  const byId = new Map(services.map((service) => [service.id, service]))
  const groups = new Map<string, Omit<Bill, 'description'>>()
  const billOf = (serviceId: number): Omit<Bill, 'description'> => {
    const { brand_id: brandId = 0, currency = '' } = byId.get(serviceId) ?? {}
    const bill = groups.get(`${brandId} ${currency}`) ?? { brandId, currency, lines: [], periods: [] }
    groups.set(`${brandId} ${currency}`, bill)
    return bill
  }
  for (const line of [...renewals.flatMap(({ lines }) => lines), ...used])
    billOf(line.service_id).lines.push(line)
  for (const period of renewals.flatMap(({ periods }) => periods))
    billOf(period.service_id).periods.push(period)
  const bills = [...groups.values()].map((bill) => {
    const ids = [...new Set(bill.lines.map((line) => line.service_id))]
    const kind =
      bill.lines.some((line) => line.period_end >= day) && bill.periods.length > 0 ? 'renewal' : 'usage'
    return {
      ...bill,
      description: t(kind, { count: ids.length, nickname: byId.get(ids[0] ?? 0)?.nickname ?? '' }),
    }
  })
  return {
    renewals,
    expiring: due.filter((service) => !service.auto_renew),
    hasUsage: rows.length > 0,
    bills,
  }
}

async function renew(work: Work, account: Account): Promise<void> {
  const today = dateOf(work.now)
  const { renewals, expiring, hasUsage, bills } = await dueBy(work, account.id, today)
  for (const { id, nickname, brand_id: brandId } of expiring) {
    await suspendService(work, id, 'expired')
    await notifyClient(work, { clientId: account.id, brandId, about: 'services' }, ({ link }) => ({
      subject: t('expiredSubject', { nickname }),
      text: t('expiredText', { nickname, link: link(serviceBillingPath(id)) }),
    }))
  }
  await startPeriods(
    work,
    renewals.map(({ service }) => service),
  )
  if (hasUsage) await markUsageBilled(work, account.id, today)
  // In one order for all accounts, because each takes its brand's counter.
  for (const bill of bills.toSorted((one, other) => one.brandId - other.brandId))
    await billAccount(work, account, bill)
  // The hours of a service that expired have only now been closed.
  if (expiring.some((service) => service.is_hourly)) await renew(work, account)
}

export const renewServices: Chore = { agenda, run: renew }

/** The invoices of the first day that will have any, as things stand. */
export async function nextBills(
  work: Work,
  clientId: number,
): Promise<{ day: CalendarDate; bills: Bill[] } | null> {
  const { rows } = await sql<{ day: CalendarDate }>`
    select distinct greatest(day, ${dateOf(work.now)}) as day from (${agenda}) agenda
    where client_id = ${clientId} order by 1 limit 60`.execute(work.db)
  for (const { day } of rows) {
    const { bills } = await dueBy(work, clientId, day)
    if (bills.length > 0) return { day, bills }
  }
  return null
}

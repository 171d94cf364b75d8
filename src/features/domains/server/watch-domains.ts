import { sql } from 'kysely'
import * as z from 'zod'
import { takeBackTerm } from '#features/renewals/server/index.ts'
import { lockService, terminateService } from '#features/services/server/index.ts'
import { audit } from '#platform/audit.ts'
import { defineJob, defineSchedule, type JobContext } from '#platform/jobs/job.ts'
import type { Work } from '#platform/work.ts'
import { dateOf, daysBetween } from '#shared/calendar.ts'
import { loadDomain, selectDomains, updateDomain, type DomainRow } from './domain-rows.ts'
import { refundDomain } from './refund-domain.ts'
import { registrarOf } from './registry.ts'
import { laneOf, takeOver } from './take-over.ts'
import { tellHolder } from './tell-holder.ts'

/** Until the cut-over, the system that an account comes from looks after its domains. */
const isOurs = sql<boolean>`domains.client_id not in (select id from clients where is_moving_in)`

const missing = 'The registry does not list this domain with us. Ask support.'

/** An unpaid renewal is no longer owed. The zone stays, since the domain may still be delegated to it. */
export async function letGo(
  work: Work,
  row: DomainRow,
  status: 'lapsed' | 'transferred_away',
): Promise<void> {
  await terminateService(work, row.service_id)
  const { renewal } = await loadDomain(work, row.id)
  if (renewal && !renewal.is_paid) {
    // First, since the credit note may settle the invoice, which would count as paying for the term.
    await takeBackTerm(work, row.service_id, renewal.period_start)
    await refundDomain(work, row, renewal.invoice_id, `${row.unicode_name} is no longer with us`)
  }
  await updateDomain(work, row, { status, is_leaving: false, is_locked: false, problem: null })
  await audit(work, row.client_id, `domains.${status.replace('_', '-')}`, { id: row.id, domain: row.domain })
  await tellHolder(work, row.id, status === 'lapsed' ? 'lapsed' : 'left')
}

async function followTransfer({ platform, transact }: JobContext, row: DomainRow): Promise<void> {
  const registrar = registrarOf(platform)
  // In this order, so that an approval between the two is not taken for a rejection.
  if (await registrar.isArriving(row.domain, platform.secrets.open(row.sealed_auth_code ?? ''))) return
  const registration = await registrar.inspect(row.domain)
  await transact(async (work) => {
    await lockService(work, row.service_id)
    await audit(work, row.client_id, registration ? 'domains.arrived' : 'domains.transfer-rejected', {
      id: row.id,
      domain: row.domain,
    })
    if (registration) return takeOver(work, row, registration)
    const order = work.db.selectFrom('orders').select('invoice_id').where('service_id', '=', row.service_id)
    const problem = `The transfer of ${row.unicode_name} was rejected`
    await refundDomain(work, row, (await order.executeTakeFirstOrThrow()).invoice_id, problem)
    await terminateService(work, row.service_id)
    await updateDomain(work, row, {
      status: 'failed',
      sealed_auth_code: null,
      problem: `${problem}, and is refunded.`,
    })
    await tellHolder(work, row.id, 'rejected')
  })
}

async function followRegistry({ platform, transact }: JobContext, row: DomainRow): Promise<void> {
  const found = await registrarOf(platform).inspect(row.domain)
  await transact(async (work) => {
    await lockService(work, row.service_id)
    if ((await loadDomain(work, row.id)).status !== 'active') return
    if (!found) {
      if ((row.expires_on ?? '') < dateOf(work.now)) return letGo(work, row, 'lapsed')
      if (!row.is_locked || row.is_leaving) return letGo(work, row, 'transferred_away')
      // A locked domain cannot leave. A wrong registry account looks like this, and must not end every service.
      platform.log.error({ domain: row.domain }, 'The registry does not list a locked domain with us')
      return updateDomain(work, row, { problem: missing })
    }
    const { nameservers, isLocked: is_locked, isLeaving: is_leaving } = found
    const problem = row.problem === missing ? null : row.problem
    const before = [row.nameservers, row.is_locked, row.is_leaving, row.problem]
    if (JSON.stringify(before) === JSON.stringify([nameservers, is_locked, is_leaving, problem])) return
    await updateDomain(work, row, { nameservers, is_locked, is_leaving, problem })
    await audit(work, row.client_id, 'domains.changed-at-registry', {
      id: row.id,
      nameservers,
      is_locked,
      is_leaving,
    })
    if (is_leaving && !row.is_leaving) await tellHolder(work, row.id, 'leaving')
  })
}

const followJob = defineJob({
  name: 'domains.follow',
  input: z.object({ id: z.int() }),
  async run(context, { id }) {
    const row = await context.transact((work) => loadDomain(work, id))
    const follow =
      row.status === 'transferring' ? followTransfer : row.status === 'active' ? followRegistry : undefined
    // The next turn is the retry, and so nothing else in the lane has to wait.
    await follow?.(context, row).catch((error: unknown) =>
      context.platform.log.warn({ err: error, id }, 'A domain could not be compared with the registry'),
    )
  },
})

async function followAll(work: Work, canMove: boolean): Promise<void> {
  const rows = await work.db
    .selectFrom('domains')
    .select(['id', 'service_id'])
    .where('status', 'in', ['transferring', 'active'])
    .where('is_locked', '=', !canMove)
    .where(isOurs)
    .execute()
  for (const { id, service_id } of rows)
    await followJob.enqueue(work, { id }, { ...laneOf(service_id), uniqueKey: `follow-domain:${id}` })
}

/** Days before the expiry. The first comes before an automatic renewal is billed, and the last after the expiry. */
const noticeDays = [45, 28, 7, -1]

async function announceExpiries(work: Work): Promise<void> {
  const today = dateOf(work.now)
  const ending = await selectDomains(work)
    .where('domains.status', '=', 'active')
    .where(isOurs)
    .where(sql<boolean>`expires_on <= ${today}::date + ${noticeDays[0]}::integer`)
    .execute()
  for (const row of ending) {
    const left = daysBetween(today, row.expires_on ?? today)
    const days = noticeDays.findLast((one) => left <= one)
    if (days === undefined || days === row.noticed_days || row.renewal?.is_paid) continue
    await updateDomain(work, row, { noticed_days: days })
    await tellHolder(
      work,
      row.id,
      left < 0
        ? 'expired'
        : row.auto_renew && row.service_status === 'active' && left > 30
          ? 'upcoming'
          : 'expiring',
    )
  }
}

export const watchJobs = [
  followJob,
  defineSchedule({
    name: 'domains.follow-unlocked',
    everyMinutes: 60,
    run: ({ transact }) => transact((work) => followAll(work, true)),
  }),
  defineSchedule({
    name: 'domains.daily',
    everyMinutes: 1440,
    async run({ transact }) {
      await transact(announceExpiries)
      await transact((work) => followAll(work, false))
    },
  }),
]

import { sql, type RawBuilder } from 'kysely'
import * as z from 'zod'
import { endCancelledServices } from '#features/cancellations/server/index.ts'
import {
  collect,
  collectionAgenda,
  dueCollections,
  readPolicy,
  terminateAbandoned,
} from '#features/collection/server/index.ts'
import { expireCredits } from '#features/credits/server/index.ts'
import { lockAccount, type Chore } from '#features/ledger/server/index.ts'
import { cancelStaleOrders } from '#features/orders/server/index.ts'
import { warnOfExpiringCards } from '#features/payments/server/index.ts'
import { renewServices } from '#features/renewals/server/index.ts'
import { audit } from '#platform/audit.ts'
import { defineJob, defineSchedule, type JobContext } from '#platform/jobs/job.ts'
import type { Work } from '#platform/work.ts'
import { dateOf, type CalendarDate } from '#shared/calendar.ts'

const accountsPerJob = 20

/** In the order that they are done. Renewals come last, to bill the last hours of what has just ended. */
async function chores(work: Work): Promise<Chore[]> {
  return [
    endCancelledServices,
    terminateAbandoned(await readPolicy(work)),
    cancelStaleOrders,
    expireCredits,
    warnOfExpiringCards,
    renewServices,
  ]
}

/** All billing work, as `client_id`, `day`, and the `chore`'s place in the list. */
function agenda(list: readonly Chore[]): RawBuilder<unknown> {
  const parts = [...list.map((chore) => chore.agenda), collectionAgenda].map(
    (part, index) => sql`select client_id, day, ${sql.lit(index)} as chore from (${part}) part`,
  )
  return sql`(select * from (${sql.join(parts, sql` union all `)}) agenda
    where client_id not in (select client_id from set_aside_accounts)
      and client_id not in (select id from clients where is_moving_in)) agenda`
}

async function serveAccount(context: JobContext, clientId: number, due: readonly Chore[]): Promise<void> {
  const collections = await context.transact(async (work) => {
    const account = await lockAccount(work, clientId)
    for (const chore of due) await chore.run(work, account)
    return dueCollections(work, clientId)
  })
  await collect(context, collections)
}

async function setAside({ platform, transact }: JobContext, clientId: number, error: unknown): Promise<void> {
  const reason = error instanceof Error ? error.message.slice(0, 500) : 'Unknown error'
  await transact(async (work) => {
    await work.db
      .insertInto('set_aside_accounts')
      .values({ client_id: clientId, reason, created_at: work.now })
      .onConflict((already) => already.doNothing())
      .execute()
    await audit(work, clientId, 'billing.set-aside')
  })
  platform.log.error({ err: error, clientId }, 'An account could not be billed, and is set aside for staff')
}

export const billAccountsJob = defineJob({
  name: 'billing.bill-accounts',
  input: z.object({ clientIds: z.array(z.int()) }),
  deadlineSeconds: 1200,
  async run(context, { clientIds }) {
    const accounts = await context.transact(async (work) => {
      const list = await chores(work)
      const { rows } = await sql<{ client_id: number; due: number[] }>`
        select client_id, array_agg(distinct chore) as due from ${agenda(list)}
        where client_id = any(${clientIds}) and day <= ${dateOf(work.now)} group by 1 order by 1`.execute(
        work.db,
      )
      return rows.map(({ client_id, due }) => ({
        id: client_id,
        due: list.filter((chore, index) => chore === renewServices || due.includes(index)),
      }))
    })
    for (const { id, due } of accounts) {
      context.signal.throwIfAborted()
      // A second try tells a broken account from a passing fault. Without a database, setting it aside fails too.
      await serveAccount(context, id, due)
        .catch(() => serveAccount(context, id, due))
        .catch((error: unknown) => setAside(context, id, error))
    }
  },
})

/** Shares out the accounts that have work due. A run may overlap another, or be repeated. */
export async function startBillingRun(work: Work): Promise<void> {
  const { rows } = await sql<{ client_id: number }>`
    select distinct client_id from ${agenda(await chores(work))} where day <= ${dateOf(work.now)} order by 1`.execute(
    work.db,
  )
  for (let start = 0; start < rows.length; start += accountsPerJob)
    await billAccountsJob.enqueue(work, {
      clientIds: rows.slice(start, start + accountsPerJob).map((row) => row.client_id),
    })
}

export const billingRun = defineSchedule({
  name: 'billing.run',
  everyMinutes: 60,
  run: ({ transact }) => transact(startBillingRun),
})

/** The first day after today on which billing has anything to do. */
export async function nextBillingDay(work: Work): Promise<CalendarDate | null> {
  const { rows } = await sql<{ day: CalendarDate | null }>`
    select min(day) as day from ${agenda(await chores(work))} where day > ${dateOf(work.now)}`.execute(
    work.db,
  )
  return rows[0]?.day ?? null
}

import { sql } from 'kysely'
import * as z from 'zod'
import { lockAccount } from '#features/ledger/server/index.ts'
import { defineJob, defineSchedule } from '#platform/jobs/job.ts'
import type { Work } from '#platform/work.ts'
import { dateOf } from '#shared/calendar.ts'
import { currencyDigits } from '#shared/money.ts'
import type { Due, PayoutType, Programme } from '../contract.ts'
import { auditReferrer } from './add-referral.ts'
import { endPayout } from './end-payout.ts'
import { isHeld } from './hold.ts'
import { readRules } from './rules.ts'
import { followPayout } from './send-payout.ts'

interface Owed {
  client_id: number
  name: string
  own_currency: string
  method: PayoutType
  destination: string | null
  sealed_details: string | null
  currency: string
  amount: number
  commission_ids: number[]
}

/** For each account and currency, what has left its hold, less reversals. Friends are always paid in credit. */
export async function amountsOwed(
  work: Work,
  programme: Programme,
  clientId?: number,
): Promise<(Owed & Pick<Due, 'waits_for'>)[]> {
  const { minimum_payout } = await readRules(work)
  const { rows } = await sql<Owed>`
    select owed.*, clients.name, clients.currency as own_currency, coalesce(chosen.method, 'credit') as method,
      chosen.summary as destination, chosen.sealed_details
    from (select client_id, currency, sum(amount) as amount, array_agg(id) as commission_ids from commissions
      where programme = ${programme} and payout_id is null and not ${isHeld(work.now)}
        ${clientId ? sql`and client_id = ${clientId}` : sql``}
      group by 1, 2 having sum(amount) > 0) owed
    join clients on clients.id = owed.client_id
    left join payout_destinations chosen
      on chosen.client_id = owed.client_id and is_chosen and ${programme === 'partner'}::boolean
    order by clients.name, owed.client_id, owed.currency`.execute(work.db)
  const waitsFor = ({ method, currency, own_currency, amount }: Owed): Due['waits_for'] => {
    if (method === 'credit') return currency === own_currency ? null : 'other_currency'
    return amount < minimum_payout * 10 ** currencyDigits(currency) ? 'minimum' : null
  }
  return rows.map((row) => ({ ...row, waits_for: waitsFor(row) }))
}

/** A job for each account, so that a run never holds two accounts' locks. */
export const payAccountJob = defineJob({
  name: 'partners.pay-account',
  input: z.object({ clientId: z.int(), programme: z.enum(['partner', 'friend']) }),
  run: ({ transact }, { clientId, programme }) =>
    transact(async (work) => {
      await lockAccount(work, clientId)
      for (const owed of await amountsOwed(work, programme, clientId)) {
        if (owed.waits_for) continue
        const { client_id, method, destination, sealed_details, amount, currency } = owed
        const payout = await work.db
          .insertInto('payouts')
          .values({
            client_id,
            programme,
            method,
            destination,
            sealed_details,
            amount,
            currency,
            status: 'pending',
            payout_date: dateOf(work.now),
          })
          .returningAll()
          .executeTakeFirstOrThrow()
        await sql`update commissions set payout_id = ${payout.id} where id = any(${owed.commission_ids}::integer[])`.execute(
          work.db,
        )
        await auditReferrer(work, clientId, 'partners.payout-begun', {
          id: payout.id,
          method,
          amount,
          currency,
        })
        if (method === 'credit') await endPayout(work, payout, { status: 'succeeded' })
        if (method === 'paypal') await followPayout(work, payout.id)
      }
    }),
})

/** Answers with the number of payouts that it sets off. */
export async function startPayoutRun(work: Work, programme: Programme): Promise<number> {
  const payable = (await amountsOwed(work, programme)).filter((owed) => !owed.waits_for)
  for (const clientId of new Set(payable.map((owed) => owed.client_id)))
    await payAccountJob.enqueue(work, { clientId, programme })
  return payable.length
}

export const rewardFriends = defineSchedule({
  name: 'partners.reward-friends',
  everyMinutes: 1440,
  async run({ transact }) {
    await transact((work) => startPayoutRun(work, 'friend'))
  },
})

import { sql } from 'kysely'
import * as z from 'zod'
import { defineJob, defineSchedule, type JobContext } from '#platform/jobs/job.ts'
import { Refusal } from '#platform/ports/refusal.ts'
import type { Work } from '#platform/work.ts'
import { endPayout, type PayoutRow } from './end-payout.ts'
import { t } from './messages.ts'
import { loadAccount } from './partner-account.ts'

/** PayPal forgets a key after 30 days, so sending stops well before. Staff then settle what is unanswered. */
export const sendingDays = 7

async function send({ platform, transact }: JobContext, payout: PayoutRow): Promise<string | undefined> {
  const { id, key, amount, currency } = payout
  const prepared = await transact(async (work) => {
    const counted = await work.db
      .updateTable('payouts')
      .set({ tries: sql`tries + 1` })
      .where('id', '=', id)
      .where(sql<boolean>`payout_date + ${sendingDays}::integer > ${work.now}::timestamptz`)
      .returning('tries')
      .executeTakeFirst()
    return counted && { ...counted, brand: (await loadAccount(work, payout.client_id)).brand.name }
  })
  if (!prepared) return undefined
  const record = (changes: { reference: string } | { problem: string }): Promise<unknown> =>
    transact(({ db }) => db.updateTable('payouts').set(changes).where('id', '=', id).execute())
  try {
    const { payouts } = platform.ports
    if (!payouts) throw new Refusal('not_configured', 'Payouts by PayPal are not set up.')
    const note = t('payoutNote', { brand: prepared.brand, id })
    const reference = await payouts.send({
      key,
      email: payout.destination ?? '',
      amountMinor: amount,
      currency,
      note,
    })
    await record({ reference })
    return reference
  } catch (error) {
    if (!(error instanceof Refusal)) throw error
    const problem = error.message
    // An earlier try whose answer was lost may have paid, so only the first try's refusal is proof.
    if (prepared.tries > 1) await record({ problem })
    else await transact((work) => endPayout(work, payout, { status: 'failed', problem }))
    return undefined
  }
}

/** Sends a PayPal payout if it has not been sent, and asks what became of it. */
export const followPayoutJob = defineJob({
  name: 'partners.follow-payout',
  input: z.object({ payoutId: z.int() }),
  attempts: 8,
  async run(context, { payoutId }) {
    const payout = await context.transact(({ db }) =>
      db.selectFrom('payouts').selectAll().where('id', '=', payoutId).executeTakeFirstOrThrow(),
    )
    if (payout.status !== 'pending' || payout.problem !== null) return
    const reference = payout.reference ?? (await send(context, payout))
    const state = reference ? await context.platform.ports.payouts?.find(reference) : undefined
    if (!state || state.status === 'pending') return
    await context.transact((work) =>
      endPayout(
        work,
        payout,
        state.status === 'failed' ? { status: 'failed', problem: state.message } : { status: 'succeeded' },
      ),
    )
  },
})

export const followPayout = (work: Work, payoutId: number): Promise<void> =>
  followPayoutJob.enqueue(work, { payoutId }, { lane: `payout:${payoutId}` })

export const followPendingPayouts = defineSchedule({
  name: 'partners.follow-payouts',
  everyMinutes: 60,
  run: ({ transact }) =>
    transact(async (work) => {
      const pending = await work.db
        .selectFrom('payouts')
        .select('id')
        .where((row) => row.and({ method: 'paypal', status: 'pending' }))
        .where('problem', 'is', null)
        .execute()
      for (const { id } of pending) await followPayout(work, id)
    }),
})

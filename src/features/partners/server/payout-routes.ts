import * as z from 'zod'
import { asText, csv } from '#platform/csv.ts'
import { paginate } from '#platform/db/paginate.ts'
import { route, type Route } from '#platform/http/route.ts'
import type { Work } from '#platform/work.ts'
import { conflict, notFound } from '#shared/api/errors.ts'
import { dateOf, daysBetween } from '#shared/calendar.ts'
import { toDecimal } from '#shared/money.ts'
import * as calls from '../contract.ts'
import { endPayout, type PayoutRow } from './end-payout.ts'
import { amountsOwed, startPayoutRun } from './payout-run.ts'
import { sendingDays } from './send-payout.ts'

const present = (row: PayoutRow): calls.Payout => ({ ...row, amount: toDecimal(row.amount, row.currency) })
const fields = { id: 'payouts.id', payout_date: 'payout_date', amount: 'amount' }
const newestFirst = { sortBy: 'payout_date', sortOrder: 'DESC' } as const
const notForStaff = (): Error =>
  conflict('payout_not_open', 'This payout has ended, or PayPal is still sending it.')

function needsStaff({ status, method, problem, reference, payout_date }: PayoutRow, now: Date): boolean {
  const isUnanswered = reference === null && daysBetween(payout_date, dateOf(now)) > sendingDays
  return status === 'pending' && (method !== 'paypal' || problem !== null || isUnanswered)
}

async function payoutForStaff({ db, now }: Work, id: number): Promise<PayoutRow> {
  const payout = await db.selectFrom('payouts').selectAll().where('id', '=', id).executeTakeFirst()
  if (!payout) throw notFound('payout')
  if (!needsStaff(payout, now)) throw notForStaff()
  return payout
}

async function statement({ db }: Work, id: number): Promise<Buffer> {
  const rows = await db
    .selectFrom('commissions')
    .selectAll()
    .where('payout_id', '=', id)
    .orderBy('id')
    .execute()
  const lines = rows.map((row) => [
    ...[
      id,
      row.credit_date,
      row.referral_id,
      asText(row.description),
      row.amount < 0 ? 'reversal' : row.pricing_type,
    ],
    ...[row.rate / 100, toDecimal(row.amount, row.currency), row.currency],
  ])
  return Buffer.from(
    csv([['payout', 'date', 'referral', 'service', 'kind', 'percent', 'amount', 'currency'], ...lines], true),
  )
}

export const payoutRoutes: Route[] = [
  route(calls.listPayouts, ({ work, actor, query }) =>
    paginate(
      work.db
        .selectFrom('payouts')
        .selectAll()
        .where('client_id', '=', actor.clientId)
        .where('programme', '=', 'partner'),
      query,
      { fields, ...newestFirst },
      present,
    ),
  ),
  route(calls.getStatement, async ({ work, params: { id } }) => {
    const content = await statement(work, id)
    return { name: `payout-${id}.csv`, open: () => content }
  }),
  route(calls.previewPayoutRun, async ({ work }) =>
    (await amountsOwed(work, 'partner')).map((owed) => ({
      ...owed,
      amount: toDecimal(owed.amount, owed.currency),
    })),
  ),
  route(calls.runPayouts, async ({ work, note }) => {
    const count = await startPayoutRun(work, 'partner')
    note({ count })
    return { count }
  }),
  route(calls.listAllPayouts, ({ work, query }) =>
    paginate(
      work.db
        .selectFrom('payouts')
        .innerJoin('clients', 'clients.id', 'payouts.client_id')
        .selectAll('payouts')
        .select('clients.name as client_name')
        .where('programme', '=', 'partner'),
      query,
      { fields: { ...fields, status: 'payouts.status', client_name: 'clients.name' }, ...newestFirst },
      (row) => ({ ...present(row), client_name: row.client_name, needs_staff: needsStaff(row, work.now) }),
    ),
  ),
  route(calls.revealInstructions, async ({ work, params, attribute }) => {
    const { client_id, sealed_details } = await payoutForStaff(work, params.id)
    attribute({ clientId: client_id })
    return z.record(z.string(), z.string()).parse(JSON.parse(work.secrets.open(sealed_details ?? '')))
  }),
  route(calls.settlePayout, async ({ work, params, body: { status, note }, attribute }) => {
    const payout = await payoutForStaff(work, params.id)
    attribute({ clientId: payout.client_id })
    const ending = status === 'failed' ? { status, problem: note } : { status, reference: note }
    if (!(await endPayout(work, payout, ending))) throw notForStaff()
    return null
  }),
]

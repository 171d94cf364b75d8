import { sql } from 'kysely'
import { readPolicy } from '#features/collection/server/index.ts'
import { serviceResumed } from '#features/services/server/index.ts'
import type { ServerFeature } from '#platform/feature.ts'
import { route } from '#platform/http/route.ts'
import type { Work } from '#platform/work.ts'
import type { Output } from '#shared/api/endpoint.ts'
import { notFound } from '#shared/api/errors.ts'
import { addDays, dateOf } from '#shared/calendar.ts'
import * as calls from '../contract.ts'
import { billAccountsJob, billingRun } from './billing-run.ts'
import { describeBilling, setCurrency, soldCurrencies } from './overview.ts'

export { soldCurrencies } from './overview.ts'
export { nextBillingDay, startBillingRun } from './billing-run.ts'

type Matters = Output<typeof calls.listMatters>

export async function findMatters(work: Work): Promise<Matters> {
  const today = dateOf(work.now)
  const { terminate_days } = await readPolicy(work)
  const { rows } = await sql<Matters[number]>`
    select *, (select name from clients where id = matter.client_id) as client_name,
      (select invoice_id from payments
        where id = matter.id and kind in ('dispute', 'unanswered-payment', 'unfinished-refund')) as invoice_id
    from (
    select 'set-aside' as kind, client_id as id, client_id, created_at::date as since, reason as detail from set_aside_accounts
    union all select 'termination', id, client_id, suspended_on, nickname || ': ' || suspension_reason from services
      where status = 'suspended' and suspended_on <= ${addDays(today, -terminate_days)}
    union all select 'tax-exemption', id, client_id, created_at::date, concat_ws(' ', country, number, warning)
      from tax_exemptions where status = 'pending'
    union all select 'dispute', payment_id, client_id, created_at::date, reason from disputes where status = 'open'
    union all select 'unanswered-payment', id, client_id, payment_date, concat_ws(' ', gateway, key) from payments
      where status = 'pending' and reference is null and payment_date < ${today}
    union all select 'unfinished-refund', payment_id, client_id, created_at::date, key::text from refunds
      where status = 'pending' and created_at::date < ${addDays(today, -7)}
    ) matter order by since, id limit 500`.execute(work.db)
  return rows
}

export const billing: ServerFeature = {
  routes: [
    route(calls.getBillingOverview, describeBilling),
    route(calls.listCurrencies, ({ work }) => soldCurrencies(work)),
    route(calls.changeCurrency, setCurrency),
    route(calls.listMatters, ({ work }) => findMatters(work)),
    route(calls.releaseAccount, async ({ work, params: { id }, attribute }) => {
      const released = await work.db
        .deleteFrom('set_aside_accounts')
        .where('client_id', '=', id)
        .returningAll()
        .execute()
      if (released.length === 0) throw notFound('account that is set aside')
      attribute({ clientId: id })
      await billAccountsJob.enqueue(work, { clientIds: [id] })
      return null
    }),
  ],
  jobs: [billingRun, billAccountsJob],
  // A term that ran out meanwhile is billed now, not at the next run.
  reactions: [
    serviceResumed.on((work, { clientId }) => billAccountsJob.enqueue(work, { clientIds: [clientId] })),
  ],
}

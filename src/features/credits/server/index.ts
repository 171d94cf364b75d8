import { lockAccount } from '#features/ledger/server/index.ts'
import { paginate } from '#platform/db/paginate.ts'
import type { ServerFeature } from '#platform/feature.ts'
import { oncePerStaffKey } from '#platform/http/idempotency.ts'
import { route } from '#platform/http/route.ts'
import { minorAt } from '#shared/amount-fields.ts'
import * as calls from '../contract.ts'
import { addCreditCode, redeem } from './codes.ts'
import { grantCredit, loadCredit, presentCredit, release } from './credits.ts'

export { addCreditCode } from './codes.ts'
export { availableCredit, expireCredits, grantCredit, presentCredit, spendCredit } from './credits.ts'
export { returnCredit } from './return-credit.ts'

export const credits: ServerFeature = {
  routes: [
    route(calls.listCredits, ({ work, actor, query }) =>
      paginate(
        work.db.selectFrom('credits').selectAll().where('client_id', '=', actor.clientId),
        query,
        {
          fields: { id: 'id', amount: 'amount', credit_date: 'credit_date', status: 'status' },
          sortBy: 'credit_date',
          sortOrder: 'DESC',
        },
        presentCredit,
      ),
    ),
    route(calls.getCredit, async ({ work, params }) => presentCredit(await loadCredit(work, params.id))),
    route(calls.releaseCredit, async ({ work, actor, params }) =>
      presentCredit(await release(work, actor.clientId, params.id)),
    ),
    route(calls.redeemCredit, async ({ work, actor, body }) =>
      presentCredit(await redeem(work, actor.clientId, body.code)),
    ),
    route(calls.giveCredit, async (call) => {
      const { work, params, body } = call
      const { id: clientId, currency } = await lockAccount(work, params.id)
      const amount = minorAt('amount', body.amount, currency)
      call.attribute({ clientId })
      call.note({ amount, currency })
      return oncePerStaffKey(call, clientId, calls.creditSchema, async () =>
        presentCredit(await grantCredit(work, { ...body, clientId, amount, lastDay: body.last_day })),
      )
    }),
    route(calls.createCreditCode, ({ work, body }) => addCreditCode(work, body)),
  ],
}

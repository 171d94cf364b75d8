import { brandForHost } from '#features/brands/server/index.ts'
import type { ServerFeature } from '#platform/feature.ts'
import { route } from '#platform/http/route.ts'
import { ApiError } from '#shared/api/errors.ts'
import { diagnosePortal, getChecklist, steps, testStep } from '../contract.ts'
import { hasSeller, plansOnSale } from './check-shop.ts'
import { claimRoutes } from './claim-portal.ts'
import { connectionRoutes, connectionStates } from './connections.ts'
import { checks, diagnose } from './diagnose.ts'
import { isKeyProof } from './key-proofs.ts'
import { t } from './messages.ts'

export { firstRunLink } from './claim-portal.ts'
export { readConnections } from './connections.ts'
export { diagnose } from './diagnose.ts'
export { keyProof } from './key-proofs.ts'

export const setup: ServerFeature = {
  routes: [
    ...claimRoutes,
    ...connectionRoutes,
    route(getChecklist, {
      prepare: ({ platform }) => connectionStates(platform),
      async handle({ work: { db, publicUrl } }, connections) {
        const brand = await brandForHost(db, '')
        const isDone = {
          brand: await hasSeller(db, brand),
          mail: connections.mail.source,
          gateway: connections.stripe.source ?? connections.paypal.source,
          host: await db.selectFrom('hosts').select('id').limit(1).executeTakeFirst(),
          package: (await plansOnSale(db, brand)).length > 0,
        }
        const done = steps.filter((step) => isDone[step])
        return { done, connections, public_url: publicUrl, brand_id: brand.id }
      },
    }),
    route(testStep, {
      async prepare({ platform, transact, actor, body }) {
        const { email } = await transact(({ db }) =>
          db.selectFrom('users').select('email').where('id', '=', actor.userId).executeTakeFirstOrThrow(),
        )
        return checks[body.step](platform, email)
      },
      handle({ body, note }, findings) {
        note(body)
        return findings
      },
    }),
    route(diagnosePortal, {
      prepare({ platform, body }) {
        if (!isKeyProof(platform.secrets, 'doctor', body.proof))
          throw new ApiError(403, 'not_permitted', t('wrongProof'))
        return diagnose(platform)
      },
      handle: (_, findings) => findings,
    }),
  ],
}

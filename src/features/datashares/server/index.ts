import type { ServerFeature } from '#platform/feature.ts'
import { requireAccess } from '#platform/http/authorize.ts'
import { route } from '#platform/http/route.ts'
import { can } from '#shared/access.ts'
import { generatePassphrase, getDatashare, retrieveDatashare, ticketSecretType } from '../contract.ts'
import { randomPassphrase } from './passphrase.ts'
import { presentDatashare, retrieveSecret, selectDatashares } from './read-datashares.ts'
import { eraseExpiredSecrets } from './share-secret.ts'

export { findDatashare, presentDatashare, retrieveSecret, selectDatashares } from './read-datashares.ts'
export { shareSecret } from './share-secret.ts'
export { withdrawSecrets, withdrawShare } from './withdraw-secrets.ts'

export const datashares: ServerFeature = {
  routes: [
    route(generatePassphrase, () => ({ passphrase: randomPassphrase() })),
    route(retrieveDatashare, async ({ work, actor, params }) => {
      const share = await retrieveSecret(work, params.id)
      // The refusal rolls the view back.
      if (share.type === ticketSecretType) requireAccess(can('write', 'tickets'), actor)
      return share
    }),
    route(getDatashare, async ({ work, params }) => {
      const row = await selectDatashares(work).where('uuid', '=', params.uuid).executeTakeFirstOrThrow()
      return presentDatashare(row, work.now)
    }),
  ],
  jobs: [eraseExpiredSecrets],
}

import type { ServerFeature } from '#platform/feature.ts'
import { route } from '#platform/http/route.ts'
import { ApiError } from '#shared/api/errors.ts'
import { eraseClient, exportClientData, exportOwnData, getErasure } from '../contract.ts'
import { erase } from './erase-client.ts'
import { exportOf } from './export-data.ts'
import { readErasure } from './read-erasure.ts'

export const privacy: ServerFeature = {
  routes: [
    route(exportOwnData, ({ actor }) => {
      if (!actor.isOwner)
        throw new ApiError(403, 'not_permitted', "Only the account's holder can export its data.")
      return exportOf(actor.clientId)
    }),
    route(exportClientData, async ({ work, params, attribute }) => {
      await readErasure(work, params.id)
      attribute({ clientId: params.id })
      return exportOf(params.id)
    }),
    route(getErasure, ({ work, params }) => readErasure(work, params.id)),
    route(eraseClient, async ({ work, params, attribute }) => {
      await erase(work, params.id)
      attribute({ clientId: params.id })
      return readErasure(work, params.id)
    }),
  ],
}

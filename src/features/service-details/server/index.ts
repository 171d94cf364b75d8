import { findServer, readPowers } from '#features/cloud-servers/server/index.ts'
import { hardwareTypes } from '#features/hardware/contract.ts'
import { readAllocations, readHardware } from '#features/hardware/server/index.ts'
import { serviceSchema } from '#features/services/contract.ts'
import { readService } from '#features/services/server/index.ts'
import type { ServerFeature } from '#platform/feature.ts'
import { route } from '#platform/http/route.ts'
import { getServiceLegacy } from '../contract.ts'
import { readLinks } from './read-links.ts'

/** Stands above the features that run services, which `services` itself cannot import. */
export const serviceDetails: ServerFeature = {
  routes: [
    route(getServiceLegacy, {
      prepare: async (call) => ({
        powers: await readPowers(call, [call.params.id]),
        allocations: await readAllocations(call, 'service_id', call.params.id),
      }),
      async handle({ work, params: { id } }, { powers, allocations }) {
        const service = serviceSchema.parse(await readService(work, id))
        const ofKind = hardwareTypes.some((type) => type === service.type)
          ? { ...(await readHardware(work, id)), allocations }
          : await findServer(work, id, powers)
        return { ...service, ...ofKind, ...(await readLinks(work, service)) }
      },
    }),
  ],
}

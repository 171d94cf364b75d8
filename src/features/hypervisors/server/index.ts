import { paginate } from '#platform/db/paginate.ts'
import type { ServerFeature } from '#platform/feature.ts'
import { route } from '#platform/http/route.ts'
import { invalid, notFound } from '#shared/api/errors.ts'
import * as calls from '../contract.ts'
import { addHost, askHost, changeHost, presentHost, selectHosts } from './hosts.ts'
import { presentImage } from './images.ts'
import { deletePool, savePool, selectPools } from './pools.ts'

export { connectToHypervisor, loadHost, noteHostSeen, requireLocation } from './hosts.ts'
export { chooseImage, presentImage, type ImageRow } from './images.ts'
export { hasRoom, lockLocation, openHypervisors } from './placement.ts'
export { findFreeAddress, returnAddresses, takeAddresses } from './pools.ts'

const byId = { fields: { id: 'id' }, sortBy: 'id', sortOrder: 'ASC' } as const

export const hypervisors: ServerFeature = {
  routes: [
    route(calls.listHypervisors, ({ work, query }) => paginate(selectHosts(work), query, byId, presentHost)),
    route(calls.addHypervisor, {
      prepare: ({ platform, body }) => askHost(platform, body.address),
      handle: addHost,
    }),
    route(calls.updateHypervisor, {
      prepare: async ({ platform, body }) => body.address && askHost(platform, body.address),
      handle: changeHost,
    }),
    route(calls.listPools, ({ work, query }) => paginate(selectPools(work), query, byId, (pool) => pool)),
    route(calls.addPool, savePool),
    route(calls.removePool, ({ work, params }) => deletePool(work, params.id)),
    route(calls.listImages, ({ work, query }) =>
      paginate(
        work.db.selectFrom('os_images').selectAll().where('is_offered', '=', true),
        query,
        byId,
        presentImage,
      ),
    ),
    route(calls.listAllImages, ({ work, query }) =>
      paginate(work.db.selectFrom('os_images').selectAll(), query, byId, presentImage),
    ),
    route(calls.addImage, async ({ work, body }) => {
      const row = await work.db
        .insertInto('os_images')
        // The drivers make PCs and nothing else.
        .values({ ...body, arch: 'x86_64' })
        .onConflict((same) => same.doNothing())
        .returningAll()
        .executeTakeFirst()
      if (!row) throw invalid({ file: 'Another image has this file' })
      return presentImage(row)
    }),
    route(calls.offerImage, async ({ work, params, body, note }) => {
      const update = work.db.updateTable('os_images').set(body).where('id', '=', params.id)
      const row = await update.returningAll().executeTakeFirst()
      if (!row) throw notFound('image')
      note(body)
      return presentImage(row)
    }),
  ],
}

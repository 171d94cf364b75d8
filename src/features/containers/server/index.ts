import { shopFor } from '#features/catalog/server/index.ts'
import { offeredAddons } from '#features/site-addons/server/index.ts'
import { askHost, liveSite, siteRemoved, unlessUnreachable } from '#features/sites/server/index.ts'
import type { ServerFeature } from '#platform/feature.ts'
import { route, type BeforeTransaction } from '#platform/http/route.ts'
import type { ContainerReport } from '#platform/ports/web-host-containers.ts'
import { conflict } from '#shared/api/errors.ts'
import { containerUsers } from '#shared/container-services.ts'
import { toDecimal } from '#shared/money.ts'
import * as api from '../contract.ts'
import { add, remove, restart } from './change-containers.ts'
import { addContainerTask, restartContainerTask } from './container-tasks.ts'
import {
  containersOf,
  containerTypes,
  findContainer,
  offeredTypes,
  presentContainer,
} from './read-containers.ts'

const inspect = (call: BeforeTransaction & { params: { id: number } }): Promise<ContainerReport> =>
  askHost(call, (host, site) => host.inspectContainers(site.key))

export { addContainerType } from './add-container-type.ts'

export const containers: ServerFeature = {
  routes: [
    route(api.listContainerAddons, async (call) => {
      const shop = await shopFor(call)
      const { currency } = shop
      const addons = await offeredAddons(call.work, shop)
      return (await containerTypes(call.work)).flatMap((type) =>
        addons
          .filter(({ id }) => id === type.id)
          .map(({ monthly_fee, annual_fee }) => ({
            ...type,
            currency,
            monthly_fee: toDecimal(monthly_fee, currency),
            annual_fee: toDecimal(annual_fee, currency),
          })),
      )
    }),
    ...[api.listContainers, api.listContainerGroups].map((endpoint) =>
      route(endpoint, {
        prepare: (call) => inspect(call).catch(unlessUnreachable),
        handle: async ({ work, params }, report) =>
          (await containersOf(work, params.id)).map((row) => presentContainer(row, report)),
      }),
    ),
    route(api.listContainerTypes, {
      prepare: (call) => inspect(call).catch(unlessUnreachable),
      handle: async ({ work, params }, report) =>
        offeredTypes(work, await liveSite(work, params.id), report?.offers ?? []),
    }),
    route(api.addContainer, { prepare: inspect, handle: add }),
    route(api.restartContainer, restart),
    route(api.removeContainer, remove),
    route(api.getContainerLog, {
      async prepare(call) {
        const { id } = await call.transact((work) => findContainer(work, call.params))
        return askHost(call, (host, site) => host.readContainerLog(site.key, id))
      },
      handle: (_call, text) => ({ text }),
    }),
    route(api.revealContainerPassword, async ({ work, params }) => {
      const { type, sealed_password } = await findContainer(work, params)
      if (!containerUsers[type.service]) throw conflict('no_login', `${type.name} asks for no password.`)
      return { password: work.secrets.open(sealed_password) }
    }),
  ],
  jobs: [addContainerTask, restartContainerTask],
  reactions: [
    siteRemoved.on(async ({ db }, { siteId }) => {
      await db.deleteFrom('site_containers').where('site_id', '=', siteId).execute()
    }),
  ],
}

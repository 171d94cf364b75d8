import { sql } from 'kysely'
import { pageOfPackages } from '#features/catalog/server/index.ts'
import { pageOfServices } from '#features/services/server/index.ts'
import { hoursPerMonth } from '#features/usage/server/index.ts'
import type { ServerFeature } from '#platform/feature.ts'
import { route } from '#platform/http/route.ts'
import { asSystem } from '#platform/work.ts'
import { notFound } from '#shared/api/errors.ts'
import { currencyDigits } from '#shared/money.ts'
import * as calls from '../contract.ts'
import { consoleSocket, fetchConsoleLog } from './console.ts'
import { controlRoutes } from './control-server.ts'
import { deliverOrderedServers, deliverServer } from './deliver-server.ts'
import { followServiceJob, serviceReactions } from './follow-service.ts'
import { forgetOldSamples, measureHostJob, measureHosts, readMetrics } from './measure.ts'
import { buyServer, describeLocations } from './order-server.ts'
import { findServer, presentServer, readPowers } from './read-servers.ts'
import { startAgainJob } from './steps.ts'
import { serverTasks } from './tasks.ts'

export { findServer, readPowers } from './read-servers.ts'

const isLiveServer = sql<boolean>`status <> 'cancelled' and id in (select service_id from cloud_servers)`

export const cloudServers: ServerFeature = {
  routes: [
    route(calls.listSizes, async (call) => {
      const page = await pageOfPackages(call, calls.serverType)
      const items = page.items.map((size) => ({
        ...size,
        hourly_fee: (Number(size.monthly_fee) / hoursPerMonth).toFixed(currencyDigits(size.currency) + 2),
      }))
      return { ...page, items }
    }),
    route(calls.listServerLocations, ({ work }) => asSystem(work, describeLocations)),
    route(calls.orderServer, buyServer),
    route(calls.listServers, {
      async prepare(call) {
        const page = await call.transact((work) => pageOfServices({ ...call, work }, isLiveServer))
        return {
          page,
          powers: await readPowers(
            call,
            page.items.map(({ id }) => id),
          ),
        }
      },
      async handle({ work }, { page, powers }) {
        const items = []
        for (const service of page.items) items.push(await presentServer(work, service, powers))
        return { ...page, items }
      },
    }),
    route(calls.getServer, {
      prepare: (call) => readPowers(call, [call.params.id]),
      async handle({ work, params }, powers) {
        const server = await findServer(work, params.id, powers)
        if (!server) throw notFound('server')
        return server
      },
    }),
    route(calls.getServerMetrics, readMetrics),
    route(calls.listSnapshots, async ({ work, params }) => {
      const kept = work.db.selectFrom('server_snapshots').selectAll().where('service_id', '=', params.id)
      const rows = await kept.orderBy('id', 'desc').execute()
      return rows.map((row) => ({ ...row, created_at: row.created_at.toISOString() }))
    }),
    route(calls.readConsoleLog, { prepare: fetchConsoleLog, handle: (_call, log) => log }),
    ...controlRoutes,
  ],
  jobs: [
    deliverServer,
    ...Object.values(serverTasks),
    followServiceJob,
    startAgainJob,
    measureHosts,
    measureHostJob,
    forgetOldSamples,
  ],
  reactions: [deliverOrderedServers, ...serviceReactions],
  sockets: [consoleSocket],
}

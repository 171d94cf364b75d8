import { sql } from 'kysely'
import {
  connectToHost,
  removeHost,
  selectHosts,
  updateHost,
  type HostRow,
} from '#features/hosts/server/index.ts'
import { paginate } from '#platform/db/paginate.ts'
import type { ServerFeature } from '#platform/feature.ts'
import { route } from '#platform/http/route.ts'
import type { Work } from '#platform/work.ts'
import { notFound } from '#shared/api/errors.ts'
import * as api from '../contract.ts'
import { drain } from './drain.ts'
import { joinRoutes, unreachable } from './join.ts'

function loadHost({ db }: Work, id: number): Promise<HostRow> {
  return selectHosts(db)
    .where('id', '=', id)
    .executeTakeFirstOrThrow(() => notFound('host'))
}

export const webHosts: ServerFeature = {
  routes: [
    ...joinRoutes,
    route(api.listWebHosts, ({ work, query }) =>
      paginate(
        selectHosts(work.db),
        query,
        { fields: { id: 'id', name: 'name' }, sortBy: 'name', sortOrder: 'ASC' },
        (host) => host,
      ),
    ),
    route(api.getWebHost, ({ work, params }) => loadHost(work, params.id)),
    route(api.updateWebHost, async ({ work, params, body, note }) => {
      await updateHost(work, params.id, body)
      note(body)
      return loadHost(work, params.id)
    }),
    route(api.testWebHost, {
      async prepare(call) {
        const { id, name } = await call.transact((work) => loadHost(work, call.params.id))
        return (await connectToHost(call, id)).describe().catch((error: unknown) => {
          throw unreachable(name, error)
        })
      },
      async handle({ work, params }, { phpVersions, installers, httpPort, httpsPort }) {
        const ports = { http_port: httpPort, https_port: httpsPort }
        await updateHost(work, params.id, { ...ports, php_versions: phpVersions, installers })
        return loadHost(work, params.id)
      },
    }),
    route(api.removeWebHost, async ({ work, params, note }) => {
      note({ name: (await loadHost(work, params.id)).name })
      await removeHost(work, params.id)
      return null
    }),
    route(api.drainWebHost, async ({ work, params, note }) => {
      const result = await drain(work, await loadHost(work, params.id))
      note({ started: result.started, left: result.left.length })
      return result
    }),
    route(api.listHostedSites, async ({ work, params, query }) => {
      const sites = work.db
        .selectFrom('sites')
        .select([
          'id',
          'nickname',
          'state',
          sql<string>`coalesce(client_domain, temp_domain)`.as('domain'),
          sql<string>`(select name from clients where id = sites.client_id)`.as('client'),
          sql<api.HostedSite['move_status']>`(select status from tasks
            where site_id = sites.id and action = 'backups.move-site' order by id desc limit 1)`.as(
            'move_status',
          ),
        ])
        .where('host_id', '=', (await loadHost(work, params.id)).id)
        .where('removed_at', 'is', null)
      return paginate(
        work.db.selectFrom(sites.as('hosted')).selectAll(),
        query,
        { fields: { id: 'id', domain: 'domain' }, sortBy: 'id', sortOrder: 'ASC' },
        (site) => site,
      )
    }),
  ],
}

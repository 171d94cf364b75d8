import {
  askHost,
  changeableSite,
  changeableSitesOf,
  liveSite,
  startChange,
  unlessUnreachable,
  updateSite,
  type SiteRow,
} from '#features/sites/server/index.ts'
import type { ServerFeature } from '#platform/feature.ts'
import { route } from '#platform/http/route.ts'
import type { Work } from '#platform/work.ts'
import type { Parsed } from '#shared/api/endpoint.ts'
import type { Task } from '#shared/api/live.ts'
import * as api from '../contract.ts'

async function connect(
  work: Work,
  site: SiteRow,
  { enabled, key }: Parsed<typeof api.setNewRelic, 'body'>,
): Promise<Task> {
  await updateSite(work, site.id, { sealed_new_relic_key: enabled && key ? work.secrets.seal(key) : null })
  return startChange(work, site, enabled ? 'Connect New Relic' : 'Disconnect New Relic')
}

export const integrations: ServerFeature = {
  routes: [
    route(api.getNewRelic, {
      prepare: (call) => askHost(call, (host) => host.describe()).catch(unlessUnreachable),
      async handle({ work, params }, host) {
        const {
          sealed_new_relic_key: sealed,
          client_domain,
          temp_domain,
          php_version,
        } = await liveSite(work, params.id)
        return {
          enabled: sealed !== null,
          key: sealed && `…${work.secrets.open(sealed).slice(-8)}`,
          app_name: client_domain ?? temp_domain,
          has_extension: host ? (host.newRelicVersions?.includes(php_version) ?? false) : null,
        }
      },
    }),
    route(api.setNewRelic, async ({ work, params, body, note }) => {
      note({ enabled: body.enabled })
      return { task: await connect(work, await changeableSite(work, params.id), body) }
    }),
    route(api.setPlanNewRelic, async ({ work, params, body, note }) => {
      note({ enabled: body.enabled })
      const tasks = []
      for (const site of await changeableSitesOf(work, params.id))
        if (site.environment_type === 'production') tasks.push(await connect(work, site, body))
      return { tasks }
    }),
  ],
}

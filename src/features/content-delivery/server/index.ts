import { domainsChanged } from '#features/site-domains/server/index.ts'
import {
  changeableSite,
  changeableSitesOf,
  liveSite,
  readSite,
  siteRemoved,
  sitesOf,
  startChange,
  updateSite,
  type SiteRow,
} from '#features/sites/server/index.ts'
import type { ServerFeature } from '#platform/feature.ts'
import { route, type BeforeTransaction } from '#platform/http/route.ts'
import type { Cdn } from '#platform/ports/edge.ts'
import type { Work } from '#platform/work.ts'
import { conflict } from '#shared/api/errors.ts'
import type { Task } from '#shared/api/live.ts'
import * as api from '../contract.ts'
import { cdnOfSite, cdnTask, changeCdn, checkCdns, describeCdn, followCdnJob, followCdnSoon } from './cdn.ts'
import { purgeTask, startPurge } from './purge.ts'

const findCdn = ({ platform }: BeforeTransaction): Promise<Cdn | undefined> =>
  Promise.resolve(platform.ports.edge.cdn)

async function accelerate(work: Work, site: SiteRow, is_accelerated: boolean): Promise<Task> {
  await updateSite(work, site.id, { is_accelerated })
  return startChange(work, site, `Turn edge acceleration ${is_accelerated ? 'on' : 'off'}`)
}

async function forEachSite(
  work: Work,
  serviceId: number,
  act: (site: SiteRow) => Promise<Task | undefined>,
): Promise<{ tasks: Task[] }> {
  const tasks = []
  for (const site of await changeableSitesOf(work, serviceId)) tasks.push(await act(site))
  return { tasks: tasks.filter((task) => task !== undefined) }
}

export const contentDelivery: ServerFeature = {
  routes: [
    route(api.setPageCache, async ({ work, params, body, note }) => {
      const site = await changeableSite(work, params.id)
      note(body)
      await updateSite(work, site.id, { cache_minutes: body.minutes })
      const task = await startChange(work, site, `Turn the page cache ${body.minutes > 0 ? 'on' : 'off'}`)
      // Pages that were kept for longer would otherwise outlast the new time.
      if (site.cache_minutes > body.minutes) await startPurge(work, site)
      return { ...(await readSite(work, site.id)), task }
    }),
    route(api.getAcceleration, async ({ work, params }) => ({
      enabled: (await liveSite(work, params.id)).is_accelerated,
    })),
    ...[api.setAcceleration, api.setCloudAccountAcceleration].map((endpoint) =>
      route(endpoint, async ({ work, params, body, note }) => {
        note(body)
        const task = await accelerate(work, await changeableSite(work, params.id), body.enabled)
        return { ...(await readSite(work, params.id)), task }
      }),
    ),
    ...[api.purgeCaches, api.purgeCloudAccount].map((endpoint) =>
      route(endpoint, async ({ work, params }) => ({
        task: await startPurge(work, await changeableSite(work, params.id)),
      })),
    ),
    route(api.getCdn, {
      prepare: findCdn,
      handle: async ({ work, params }, cdn) => describeCdn(work, (await liveSite(work, params.id)).id, cdn),
    }),
    route(api.setCdn, {
      prepare: findCdn,
      async handle({ work, params, body, note }, cdn) {
        if (!cdn) throw conflict('cdn_unavailable', 'No CDN is offered here.')
        note(body)
        return { task: await changeCdn(work, await changeableSite(work, params.id), body) }
      },
    }),
    route(api.purgePlan, ({ work, params }) =>
      forEachSite(work, params.id, (site) => startPurge(work, site)),
    ),
    route(api.listPlanCdns, {
      prepare: findCdn,
      handle: async ({ work, params }, cdn) =>
        Promise.all((await sitesOf(work, params.id)).map((id) => describeCdn(work, id, cdn))),
    }),
    ...api.planSwitches.map(({ endpoint, setting, enabled }) =>
      route(endpoint, ({ work, params }) =>
        forEachSite(work, params.id, async (site) => {
          if (setting === 'acceleration') return accelerate(work, site, enabled)
          return (await cdnOfSite(work, site.id))?.is_wanted
            ? changeCdn(work, site, { shared_ssl_enabled: enabled })
            : undefined
        }),
      ),
    ),
  ],
  jobs: [purgeTask, cdnTask, followCdnJob, checkCdns],
  reactions: [siteRemoved, domainsChanged].map((event) =>
    event.on((work, { siteId }) => followCdnSoon(work, siteId)),
  ),
}

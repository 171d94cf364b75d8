import { shopFor } from '#features/catalog/server/index.ts'
import { recordsChanged } from '#features/dns/server/index.ts'
import { offeredAddons, setSiteAddon } from '#features/site-addons/server/index.ts'
import { domainsChanged } from '#features/site-domains/server/index.ts'
import {
  changeableSite,
  liveSite,
  loadSite,
  siteRemoved,
  type SiteRow,
} from '#features/sites/server/index.ts'
import { adoptMeters } from '#features/usage/server/index.ts'
import type { ServerFeature } from '#platform/feature.ts'
import { route, type Call } from '#platform/http/route.ts'
import type { Cloudflare } from '#platform/ports/edge.ts'
import { presentTask } from '#platform/tasks/task-row.ts'
import { asSystem, type Work } from '#platform/work.ts'
import type { Output } from '#shared/api/endpoint.ts'
import { conflict } from '#shared/api/errors.ts'
import type { Task } from '#shared/api/live.ts'
import { toDecimal } from '#shared/money.ts'
import * as api from '../contract.ts'
import { describeCloudflare, domainToMove, presentAllowances } from './describe.ts'
import * as zones from './follow-zone.ts'

export { zoneOfSite as cloudflareOfSite } from './follow-zone.ts'

async function start(work: Work, kind: typeof zones.changeTask, site: SiteRow, title: string): Promise<Task> {
  const subject = { clientId: site.client_id, siteId: site.id, serviceId: site.service_id }
  return presentTask(
    await kind.start(work, { ...subject, title, input: { siteId: site.id }, lane: zones.zoneLane(site.id) }),
  )
}

async function activate(
  { work, params, body, note }: Call<typeof api.activateCloudflare>,
  cloudflare: Cloudflare | undefined,
): Promise<Output<typeof api.activateCloudflare>> {
  const site = await changeableSite(work, params.id)
  if (await zones.zoneOfSite(work, site.id))
    throw conflict('cloudflare_on', 'This site is on Cloudflare, or still being taken off it.')
  const { addon_id, obstacle } = await describeCloudflare(work, site, cloudflare)
  const movable = await domainToMove(work, site)
  if (!addon_id || 'obstacle' in movable)
    throw conflict('cloudflare_unavailable', obstacle ?? 'Try again in a moment.')
  const settings = { security_level: body.security_level, always_https: false, always_online: false }
  await work.db
    .insertInto('site_cloudflare')
    .values({ ...settings, client_id: site.client_id, site_id: site.id, addon_id, domain: movable.domain })
    .execute()
  await adoptMeters(work, site.service_id, Object.values(zones.meters))
  const invoice_id = await setSiteAddon(work, site, addon_id, 1, body.expected_total)
  note({ domain: movable.domain, invoice_id })
  return {
    invoice_id,
    task: await start(work, zones.activateTask, site, `Put ${movable.domain} on Cloudflare`),
  }
}

async function wantedZone(work: Work, site: SiteRow): Promise<zones.ZoneRow> {
  const zone = await zones.zoneOfSite(work, site.id)
  if (!zone?.is_wanted) throw conflict('cloudflare_off', 'This site is not on Cloudflare.')
  return zone
}

async function listOffers(
  call: Call<typeof api.listCloudflareAddons>,
): Promise<Output<typeof api.listCloudflareAddons>> {
  const shop = await shopFor(call)
  const { currency } = shop
  const rates = await call.work.db
    .selectFrom('package_meters')
    .select(['metric', 'included as allowed', 'unit_size', 'unit_fee'])
    .where('currency', '=', currency)
    .where('metric', 'in', Object.values(zones.meters))
    .orderBy('included')
    .execute()
  const [transfer, requests] = Object.values(zones.meters).map((name) =>
    rates.find(({ metric }) => metric === name),
  )
  return (await offeredAddons(call.work, shop))
    .filter(({ class_type }) => class_type === 'cloudflare')
    .map((addon) => ({
      ...addon,
      ...presentAllowances(transfer, requests, currency),
      monthly_fee: toDecimal(addon.monthly_fee, currency),
    }))
}

export const cloudflare: ServerFeature = {
  routes: [
    route(api.listCloudflareAddons, listOffers),
    route(api.getCloudflare, {
      prepare: ({ platform }) => Promise.resolve(platform.ports.edge.cloudflare),
      handle: async ({ work, params }, port) =>
        describeCloudflare(work, await liveSite(work, params.id), port),
    }),
    route(api.activateCloudflare, {
      prepare: ({ platform }) => Promise.resolve(platform.ports.edge.cloudflare),
      handle: activate,
    }),
    route(api.changeCloudflare, async ({ work, params, body, note }) => {
      const site = await changeableSite(work, params.id)
      await zones.updateZone(work, await wantedZone(work, site), { ...body, is_wanted: true })
      note(body)
      return { task: await start(work, zones.changeTask, site, 'Update Cloudflare') }
    }),
    route(api.deactivateCloudflare, async ({ work, params }) => {
      const site = await changeableSite(work, params.id)
      await wantedZone(work, site)
      await zones.giveUpZone(work, site)
      return null
    }),
  ],
  jobs: [zones.followZoneJob, zones.countTrafficJob, zones.checkZones, zones.activateTask, zones.changeTask],
  reactions: [
    siteRemoved.on(async (work, { siteId }) => zones.giveUpZone(work, await loadSite(work, siteId))),
    domainsChanged.on((work, { siteId }) => zones.followSoon(work, siteId)),
    recordsChanged.on((request, { domain }) =>
      asSystem(request, async (work) => {
        const zone = await work.db
          .selectFrom('site_cloudflare')
          .select('site_id')
          .where('domain', '=', domain)
          .executeTakeFirst()
        if (zone) await zones.followSoon(work, zone.site_id)
      }),
    ),
  ],
}

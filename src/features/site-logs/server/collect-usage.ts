import { sql } from 'kysely'
import { connectToHost } from '#features/hosts/server/index.ts'
import { defineSchedule } from '#platform/jobs/job.ts'
import type { TrafficHour } from '#platform/ports/web-host-tools.ts'
import type { WebHost } from '#platform/ports/web-host.ts'
import type { Work } from '#platform/work.ts'
import { sum } from '#shared/money.ts'
import type { Figures, PlanUsage } from '../contract.ts'
import { reportToBilling } from './report-usage.ts'

export type HourRow = Figures & { hour: Date }

/** The newest stored hour is read again, because it was still going on. */
export const lastStoredHour = sql<Date | null>`(select max(hour) from site_traffic where site_id = sites.id)`

function toRow({ hour, requests, bytes, redirects, ...counted }: TrafficHour): HourRow {
  const errors = { client_errors: counted.clientErrors, server_errors: counted.serverErrors }
  const php = { php_requests: counted.phpRequests, php_milliseconds: counted.phpMilliseconds }
  const cache = { cache_hits: counted.cacheHits, cache_misses: counted.cacheMisses }
  return { hour: new Date(hour), requests, bytes, redirects, ...errors, ...php, ...cache }
}

export async function readHours(host: WebHost, key: string, since: Date | null): Promise<HourRow[]> {
  return (await host.readTraffic(key, (since ?? new Date(0)).toISOString())).map(toRow)
}

export const collectUsage = defineSchedule({
  name: 'site-logs.collect',
  everyMinutes: 60,
  deadlineSeconds: 3000,
  async run(context) {
    const sites = await context.transact(async ({ db, now }) => {
      await sql`insert into site_disk_days
        select client_id, id, ${now.toISOString().slice(0, 10)}, disk_used_bytes from sites
        where removed_at is null and disk_used_bytes is not null
        on conflict (site_id, day) do update set bytes = excluded.bytes`.execute(db)
      const live = db.selectFrom('sites').where('state', '=', 'stable').where('removed_at', 'is', null)
      return live.select(['id', 'client_id', 'host_id', 'key', lastStoredHour.as('since')]).execute()
    })
    const collect = async (hostId: number): Promise<void> => {
      const host = await connectToHost(context, hostId)
      for (const site of sites.filter(({ host_id }) => host_id === hostId)) {
        context.signal.throwIfAborted()
        // The next turn reads on from the same hour.
        const hours = await readHours(host, site.key, site.since).catch((error: unknown) => {
          context.platform.log.warn({ err: error, siteId: site.id }, 'Traffic could not be read')
          return []
        })
        if (hours.length > 0) await context.transact((work) => store(work, site, hours))
      }
    }
    await Promise.all([...new Set(sites.map((site) => site.host_id))].map(collect))
    await context.transact(reportToBilling)
  },
})

async function store({ db }: Work, site: { id: number; client_id: number }, hours: HourRow[]): Promise<void> {
  for (const row of hours) {
    await db
      .insertInto('site_traffic')
      .values({ ...row, site_id: site.id, client_id: site.client_id })
      .onConflict((existing) =>
        existing
          .columns(['site_id', 'hour'])
          .doUpdateSet(row)
          .where('site_traffic.requests', '<', row.requests),
      )
      .execute()
  }
}

/** Disk as last measured, and bandwidth from `start` up to `end`. A deleted site's traffic still counts. */
export async function usageOfService(
  { db }: Work,
  serviceId: number,
  start: Date,
  end: Date,
): Promise<PlanUsage> {
  const bandwidth = sql<number>`(select coalesce(sum(bytes), 0)::bigint from site_traffic
    where site_id = sites.id and hour >= ${start} and hour < ${end})`
  const rows = await db
    .selectFrom('sites')
    .selectAll()
    .select(bandwidth.as('bandwidth_bytes'))
    .where('service_id', '=', serviceId)
    .orderBy('id')
    .execute()
  const sites = rows
    .filter((site) => !site.removed_at || site.bandwidth_bytes > 0)
    .map((site) => ({ ...site, disk_bytes: site.removed_at ? 0 : (site.disk_used_bytes ?? 0) }))
  return {
    disk_bytes: sum(sites.map((site) => site.disk_bytes)),
    bandwidth_bytes: sum(sites.map((site) => site.bandwidth_bytes)),
    sites,
  }
}

import { sql } from 'kysely'
import * as z from 'zod'
import { connectToHost } from '#features/hosts/server/index.ts'
import { defineJob, defineSchedule, type JobContext } from '#platform/jobs/job.ts'
import { Refusal } from '#platform/ports/refusal.ts'
import type { Work } from '#platform/work.ts'
import { mostSitesPerProbe } from '#shared/site-care.ts'
import { checkMinutes } from '../contract.ts'
import { confirmOutage, endOutage, type Failure } from './outages.ts'

interface Watched {
  id: number
  client_id: number
  key: string
}
/** `unknown` where the host had no time for the site, or would not say. */
type Result = Failure | 'up' | 'unknown'

/** A job that is run again at once must not count as the second check. */
const confirmAfterMilliseconds = 60_000

function watchedSites({ db }: Work, hostId: number): Promise<Watched[]> {
  return db
    .selectFrom('sites')
    .innerJoin('services', 'services.id', 'sites.service_id')
    .select(['sites.id', 'sites.client_id', 'sites.key'])
    .where((site) => site.and({ host_id: hostId, environment_type: 'production', removed_at: null }))
    .where(sql<boolean>`sites.state = 'stable' and not sites.is_suspended and services.status <> 'suspended'`)
    .execute()
}

function resultOf(status: number | null | undefined): Result {
  if (typeof status !== 'number') return 'unknown'
  if (status === 0) return { cause: 'no_answer', http_status: null }
  return status >= 500 ? { cause: 'error', http_status: status } : 'up'
}

async function probe(context: JobContext, hostId: number, sites: Watched[]): Promise<Result[]> {
  try {
    const host = await connectToHost(context, hostId)
    const keys = sites.map(({ key }) => key)
    return (await host.probeSites(keys, context.signal)).map(resultOf)
  } catch (error) {
    context.signal.throwIfAborted()
    context.platform.log.warn({ err: error, hostId }, 'A host did not check its sites')
    return sites.map(() =>
      error instanceof Refusal ? 'unknown' : { cause: 'host_unreachable', http_status: null },
    )
  }
}

async function record(work: Work, hostId: number, results: Map<number, Result | undefined>): Promise<void> {
  const { db, now } = work
  // Read again, because a site that was suspended during the round answered 503.
  const watched = new Map((await watchedSites(work, hostId)).map((site) => [site.id, site]))
  const open = await db
    .selectFrom('site_outages')
    .selectAll()
    .where('ended_at', 'is', null)
    .where('site_id', 'in', db.selectFrom('sites').select('id').where('host_id', '=', hostId))
    .execute()
  for (const outage of open) {
    const result = results.get(outage.site_id)
    const isDue =
      !outage.is_confirmed && now.getTime() - outage.started_at.getTime() >= confirmAfterMilliseconds
    if (!watched.delete(outage.site_id)) await endOutage(work, outage, { isBack: false })
    else if (result === 'up') await endOutage(work, outage, { isBack: true })
    else if (typeof result === 'object' && isDue) await confirmOutage(work, outage, result)
  }
  for (const { id, client_id } of watched.values()) {
    const result = results.get(id)
    if (typeof result !== 'object') continue
    await db
      .insertInto('site_outages')
      .values({ ...result, site_id: id, client_id, started_at: now })
      .execute()
  }
  if (![...results.values()].some((result) => result !== 'unknown')) return
  await db
    .insertInto('uptime_rounds')
    .values({ host_id: hostId, first_at: now, last_at: now })
    .onConflict((existing) => existing.column('host_id').doUpdateSet({ last_at: now }))
    .execute()
}

export const checkHostJob = defineJob({
  name: 'uptime.check-host',
  input: z.object({ hostId: z.int() }),
  deadlineSeconds: 1800,
  async run(context, { hostId }) {
    const sites = await context.transact((work) => watchedSites(work, hostId))
    const results = new Map<number, Result | undefined>()
    for (let start = 0; start < sites.length; start += mostSitesPerProbe) {
      const batch = sites.slice(start, start + mostSitesPerProbe)
      const probed = await probe(context, hostId, batch)
      for (const [index, { id }] of batch.entries()) results.set(id, probed[index])
    }
    await context.transact((work) => record(work, hostId, results))
  },
})

/** One job for each host, whatever its number of sites. Missed rounds are not made up. */
export const uptimeSchedule = defineSchedule({
  name: 'uptime.check-all',
  everyMinutes: checkMinutes,
  run: ({ transact }) =>
    transact(async (work) => {
      const hosts = await work.db
        .selectFrom('sites')
        .select('host_id')
        .distinct()
        .where('removed_at', 'is', null)
        .execute()
      for (const { host_id: hostId } of hosts)
        await checkHostJob.enqueue(work, { hostId }, { uniqueKey: `uptime:${hostId}` })
    }),
})

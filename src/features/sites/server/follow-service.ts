import * as z from 'zod'
import {
  allowancesChanged,
  serviceResumed,
  serviceSuspended,
  serviceTerminated,
} from '#features/services/server/index.ts'
import { defineJob } from '#platform/jobs/job.ts'
import type { Work } from '#platform/work.ts'
import { applySite } from './change-site.ts'
import { siteLane } from './names.ts'
import { removeSite } from './remove-site.ts'

/** Makes the host match the database as it is when the job runs, so the order of changes does not matter. */
export const applySiteJob = defineJob({
  name: 'sites.apply',
  input: z.object({ siteId: z.int() }),
  // About a week, for a host that is down.
  attempts: 180,
  run: (context, { siteId }) => applySite(context, siteId),
})

export async function sitesOf({ db }: Work, serviceId: number): Promise<number[]> {
  const sites = await db
    .selectFrom('sites')
    .select('id')
    .where('service_id', '=', serviceId)
    .where('removed_at', 'is', null)
    .execute()
  return sites.map(({ id }) => id)
}

export async function applySites(work: Work, { serviceId }: { serviceId: number }): Promise<void> {
  for (const siteId of await sitesOf(work, serviceId))
    await applySiteJob.enqueue(work, { siteId }, { lane: siteLane(siteId) })
}

/** The account's keys or members changed, and with them who may use SSH. */
export async function applyAccountSites(work: Work, { clientId }: { clientId: number }): Promise<void> {
  const sites = await work.db
    .selectFrom('sites')
    .select('id')
    .where('client_id', '=', clientId)
    .where('removed_at', 'is', null)
    .execute()
  for (const { id } of sites) await applySiteJob.enqueue(work, { siteId: id }, { lane: siteLane(id) })
}

export const serviceReactions = [
  serviceSuspended.on(applySites),
  serviceResumed.on(applySites),
  allowancesChanged.on(applySites),
  serviceTerminated.on(async (work, { serviceId }) => {
    for (const siteId of await sitesOf(work, serviceId)) await removeSite(work, siteId)
  }),
]

import * as z from 'zod'
import { audit } from '#platform/audit.ts'
import { defineEvent } from '#platform/events.ts'
import { defineJob } from '#platform/jobs/job.ts'
import type { Work } from '#platform/work.ts'
import { siteLane } from './names.ts'
import { reachSite, updateSite } from './site-state.ts'

export const siteRemoved = defineEvent('sites.removed', z.object({ siteId: z.int() }))

export const removeSiteJob = defineJob({
  name: 'sites.remove',
  input: z.object({ siteId: z.int() }),
  // About a week, for a host that is down.
  attempts: 180,
  deadlineSeconds: 600,
  async run(context, { siteId }) {
    const { site, host } = await reachSite(context, siteId)
    await host.removeSite(site.key, context.signal)
    await context.transact((work) => audit(work, site.client_id, 'sites.removed', { id: siteId }))
  },
})

/** Gives up a site that could not be set up, and has its host clear away whatever was made. */
export async function abandonSite(work: Work, siteId: number): Promise<void> {
  await updateSite(work, siteId, { state: 'failed' })
  await removeSite(work, siteId)
}

/** The site is gone from the portal at once, and from its host soon after. */
export async function removeSite(work: Work, siteId: number): Promise<void> {
  await updateSite(work, siteId, { removed_at: work.now, sealed_admin_password: null })
  await siteRemoved.emit(work, { siteId })
  await removeSiteJob.enqueue(work, { siteId }, { lane: siteLane(siteId) })
}

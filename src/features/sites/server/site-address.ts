import * as z from 'zod'
import { defineJob, defineSchedule, type JobContext } from '#platform/jobs/job.ts'
import type { Step } from '#platform/tasks/step.ts'
import { defineTask } from '#platform/tasks/task.ts'
import type { Work } from '#platform/work.ts'
import type { Task } from '#shared/api/live.ts'
import { namesCover } from '#shared/domain-name.ts'
import { applyStep, startChange, startSiteTask } from './change-site.ts'
import { siteLane } from './names.ts'
import { loadSite, siteUrl, type SiteRow } from './read-sites.ts'
import { reachSite, updateSite } from './site-state.ts'

const rewriteSeconds = 4 * 3600
const input = z.object({ siteId: z.int() })

/**
 * Call it after changing the primary domain, the certificate or `force_https` of a locked site, with the site as it was.
 * Answers whether the app's links are now due to be rewritten.
 */
export async function settleAddress(work: Work, before: SiteRow, { rewrite = true } = {}): Promise<boolean> {
  const site = await loadSite(work, before.id)
  const is_https =
    site.force_https && namesCover(site.certificate_names ?? [], site.client_domain ?? site.temp_domain)
  const left = siteUrl(before)
  const isDue = rewrite && left.origin !== siteUrl({ ...site, is_https }).origin
  const old_addresses = isDue ? [...new Set([...site.old_addresses, left.host])] : site.old_addresses
  await updateSite(work, site.id, { is_https, old_addresses })
  return isDue
}

async function rewriteLinks(context: JobContext, { siteId }: { siteId: number }): Promise<void> {
  const { site, host } = await reachSite(context, siteId)
  if (site.removed_at || site.old_addresses.length === 0) return
  const url = siteUrl(site)
  const scheme = site.is_https ? 'https' : 'http'
  await host.rewriteAddresses(
    site.key,
    site.old_addresses.map((from) => ({ from, to: url.host, scheme })),
    context.signal,
  )
  await context.transact(async (work) => {
    await work.db.selectFrom('sites').select('id').where('id', '=', siteId).forNoKeyUpdate().execute()
    // If the address has changed again, that change's own task finishes the list.
    if (siteUrl(await loadSite(work, siteId)).origin === url.origin)
      await updateSite(work, siteId, { old_addresses: [] })
  })
}

export const rewriteStep: Step<{ siteId: number }> = {
  name: 'rewrite-links',
  title: 'Bring the app’s links up to date',
  deadlineSeconds: rewriteSeconds,
  run: rewriteLinks,
}

const changeAddressTask = defineTask({
  action: 'sites.change-address',
  resource: 'services',
  input,
  steps: [applyStep, rewriteStep],
})

/** `startChange` for what may have changed the site's address. */
export async function startAddressChange(
  work: Work,
  before: SiteRow,
  title: string,
  options?: { rewrite: boolean },
): Promise<Task> {
  return (await settleAddress(work, before, options))
    ? startSiteTask(work, changeAddressTask, before, title, { siteId: before.id })
    : startChange(work, before, title)
}

const rewriteJob = defineJob({
  name: 'sites.rewrite-links',
  input,
  attempts: 1,
  deadlineSeconds: rewriteSeconds,
  run: rewriteLinks,
})

/** For a host that was down for longer than the task tried. */
const finishRewrites = defineSchedule({
  name: 'sites.finish-rewrites',
  everyMinutes: 60,
  run: ({ transact }) =>
    transact(async (work) => {
      const sites = await work.db
        .selectFrom('sites')
        .select('id')
        .where((site) => site(site.fn('cardinality', ['old_addresses']), '>', 0))
        .where('removed_at', 'is', null)
        .execute()
      for (const { id } of sites)
        await rewriteJob.enqueue(work, { siteId: id }, { lane: siteLane(id), uniqueKey: `rewrite:${id}` })
    }),
})

export const addressJobs = [changeAddressTask, rewriteJob, finishRewrites]

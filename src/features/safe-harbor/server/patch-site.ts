import * as z from 'zod'
import { addBackup, backupStep } from '#features/backups/server/index.ts'
import { loadSite, reachSite, startSiteTask, type SiteRow } from '#features/sites/server/index.ts'
import type { JobContext } from '#platform/jobs/job.ts'
import { Refusal } from '#platform/ports/refusal.ts'
import type { WebHost } from '#platform/ports/web-host.ts'
import type { Step } from '#platform/tasks/step.ts'
import { defineTask } from '#platform/tasks/task.ts'
import type { Work } from '#platform/work.ts'
import { conflict, notFound } from '#shared/api/errors.ts'
import type { Task } from '#shared/api/live.ts'
import { detect, loadPatch, saveReport } from './detect-patches.ts'
import { record } from './history.ts'
import { t } from './messages.ts'
import { detectSoon } from './rounds.ts'

const input = z.object({
  siteId: z.int(),
  patchId: z.int(),
  isApplied: z.boolean(),
  backupId: z.int().nullable(),
})
type Patching = z.infer<typeof input>

async function answers(host: WebHost, site: SiteRow, signal: AbortSignal): Promise<boolean> {
  const [status] = await host.probeSites([site.key], signal)
  return Boolean(status && status < 500)
}

async function lookFirst(context: JobContext, { siteId, patchId }: Patching): Promise<void> {
  const { site, host } = await reachSite(context, siteId)
  const { diff } = await context.transact((work) => loadPatch(work, patchId))
  const report = await host.checkPatch(site.key, diff, context.signal)
  const answered_before = report.state === 'missing' && (await answers(host, site, context.signal))
  await context.transact(async (work) => {
    await saveReport(work, site, patchId, report)
    await work.db
      .updateTable('site_patches')
      .set({ answered_before })
      .where((row) => row.and({ site_id: siteId, patch_id: patchId }))
      .execute()
  })
}

async function patch(context: JobContext, { siteId, patchId, isApplied }: Patching): Promise<void> {
  const { site, host } = await reachSite(context, siteId)
  const { name, diff } = await context.transact((work) => loadPatch(work, patchId))
  const { answered_before } = await context.transact(({ db }) =>
    db
      .selectFrom('site_patches')
      .select('answered_before')
      .where((row) => row.and({ site_id: siteId, patch_id: patchId }))
      .executeTakeFirstOrThrow(),
  )
  try {
    await host.setPatch(site.key, diff, isApplied, context.signal)
    if (isApplied && answered_before && !(await answers(host, site, context.signal))) {
      await host.setPatch(site.key, diff, false, context.signal)
      throw new Refusal('patch_broke_site', t('broke'))
    }
  } catch (error) {
    if (error instanceof Refusal)
      await context.transact((work) => record(work, site, 'patch_failed', name, error.message))
    throw error
  }
  // One patch can make room for another, or take it away.
  await detect(context, siteId)
  await context.transact((work) => record(work, site, isApplied ? 'patch_applied' : 'patch_reverted', name))
}

const steps: Step<Patching>[] = [
  {
    ...backupStep<Patching>('back-up', 'Back up the site as it is', ({ backupId }) => backupId ?? 0),
    when: ({ backupId }) => backupId !== null,
  },
  { name: 'look', title: 'Read its files and its front page', deadlineSeconds: 400, run: lookFirst },
  {
    name: 'patch',
    title: 'Change the files, and check the site',
    deadlineSeconds: 3600,
    run: patch,
    async undo(work, { siteId }) {
      if (!(await loadSite(work, siteId)).removed_at) await detectSoon(work, siteId)
    },
  },
]

export const patchTask = defineTask({ action: 'safe-harbor.patch', resource: 'services', input, steps })

export async function startPatching(
  work: Work,
  site: SiteRow,
  patchId: number,
  isApplied: boolean,
): Promise<Task> {
  const found = await work.db
    .selectFrom('magento_patches')
    .select(['name', 'is_withdrawn'])
    .where('id', '=', patchId)
    .executeTakeFirst()
  if (!found) throw notFound('patch')
  if (isApplied && found.is_withdrawn) throw conflict('patch_withdrawn', `${found.name} has been withdrawn.`)
  const names = { patch: found.name, site: site.nickname }
  const isLive = site.environment_type === 'production'
  const backupId = isLive ? await addBackup(work, site, 'safety', t('backup', names)) : null
  const title = t(isApplied ? 'apply' : 'revert', names)
  return startSiteTask(work, patchTask, site, title, { siteId: site.id, patchId, isApplied, backupId })
}

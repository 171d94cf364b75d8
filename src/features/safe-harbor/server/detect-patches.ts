import * as z from 'zod'
import { reachSite, type SiteRow } from '#features/sites/server/index.ts'
import type { JobContext } from '#platform/jobs/job.ts'
import { nullIfRefused } from '#platform/ports/refusal.ts'
import type { PatchReport } from '#platform/ports/web-host-harbor.ts'
import { defineTask } from '#platform/tasks/task.ts'
import type { Work } from '#platform/work.ts'
import { announceChange } from './history.ts'

export function loadPatch({ db }: Work, id: number): Promise<{ name: string; diff: string }> {
  return db
    .selectFrom('magento_patches')
    .select(['name', 'diff'])
    .where('id', '=', id)
    .executeTakeFirstOrThrow()
}

export async function saveReport(
  work: Work,
  site: SiteRow,
  patchId: number,
  report: PatchReport,
): Promise<void> {
  const seen = { ...report, checked_at: work.now }
  await work.db
    .insertInto('site_patches')
    .values({ client_id: site.client_id, site_id: site.id, patch_id: patchId, ...seen })
    .onConflict((conflict) => conflict.columns(['site_id', 'patch_id']).doUpdateSet(seen))
    .execute()
}

/** Call it in the site's lane, so that it never records a patch that is half applied. */
export async function detect(context: JobContext, siteId: number): Promise<void> {
  const { site, host } = await reachSite(context, siteId)
  if (site.removed_at) return
  const patches = await context.transact(({ db }) => db.selectFrom('magento_patches').select('id').execute())
  for (const { id } of patches) {
    const { diff } = await context.transact((work) => loadPatch(work, id))
    const report = await host.checkPatch(site.key, diff, context.signal).catch(nullIfRefused)
    // A file that is too large or unreadable is one that the patch cannot be applied to.
    await context.transact((work) =>
      saveReport(work, site, id, report ?? { state: 'conflict', conflicts: [] }),
    )
  }
  await context.transact((work) => announceChange(work, site.client_id))
}

export const detectTask = defineTask({
  action: 'safe-harbor.detect-patches',
  resource: 'services',
  input: z.object({ siteId: z.int() }),
  steps: [
    {
      name: 'detect',
      title: 'Compare the site’s files with each patch',
      deadlineSeconds: 1800,
      attempts: 3,
      run: (context, { siteId }) => detect(context, siteId),
    },
  ],
})

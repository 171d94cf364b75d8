import { createHash } from 'node:crypto'
import { Readable } from 'node:stream'
import type { Insertable } from 'kysely'
import { reachSite, type SiteRow } from '#features/sites/server/index.ts'
import type { Tables } from '#platform/db/tables.ts'
import type { JobContext } from '#platform/jobs/job.ts'
import { Refusal } from '#platform/ports/refusal.ts'
import type { WebHost } from '#platform/ports/web-host.ts'
import type { UpdateSettings } from '../contract.ts'
import { comparePictures } from './compare-pictures.ts'
import { judgePages, type Verdict, type Visit } from './judge-pages.ts'
import { readSettings } from './settings.ts'
import { loadGroup, updateGroup, type GroupRow, type Item } from './upgrade-rows.ts'

/** What each step of a run works with, as it was when the step began. */
export interface Run {
  context: JobContext
  group: GroupRow
  site: SiteRow
  host: WebHost
  settings: UpdateSettings
}

/** A refusal ends the run, so it is noted there for the customer. */
export async function inRun(
  context: JobContext,
  groupId: number,
  step: (run: Run) => Promise<void>,
): Promise<void> {
  const group = await context.transact((work) => loadGroup(work, groupId))
  const settings = await context.transact((work) => readSettings(work, group.site_id))
  try {
    const { site, host } = await reachSite(context, group.site_id)
    if (site.removed_at) throw new Refusal('site_removed', 'The site was deleted meanwhile.')
    await step({ context, group, site, host, settings })
  } catch (error) {
    if (error instanceof Refusal)
      await context.transact((work) => updateGroup(work, group, { error: error.message }))
    throw error
  }
}

export function install({ host, context }: Run, siteKey: string, item: Item): Promise<string> {
  const { type: kind, slug, to_version: version, url, sha256 } = item
  return host.installUpdate(siteKey, { kind, slug, version, url, sha256 }, context.signal)
}

export async function visitPages({ host, context, settings }: Run, siteKey: string): Promise<Visit[]> {
  const visits = []
  for (const path of settings.pages)
    visits.push({ path, ...(await host.capturePage(siteKey, path, context.signal)) })
  return visits
}

/** Named by content, so the many pictures of a run that are alike are kept once. */
async function keep({ context, group }: Run, png: Buffer): Promise<string> {
  const key = `upgrade-${group.copy_key}-${createHash('sha256').update(png).digest('hex').slice(0, 32)}`
  await context.platform.ports.files.write(key, Readable.from([png]))
  return key
}

/** Scores each picture against its earlier self, and keeps both as a regression. */
export async function comparePages(
  run: Run,
  [before, after]: [Visit[], Visit[]],
  { itemId, threshold }: { itemId: number | null; threshold: number },
): Promise<Verdict & { score: number }> {
  const { context, group, settings } = run
  const rows: Insertable<Tables['upgrade_regressions']>[] = []
  for (const [page, { path, pictures }] of after.entries()) {
    for (const [index, { width, png }] of pictures.entries()) {
      const earlier = Buffer.from(before[page]?.pictures[index]?.png ?? '', 'base64')
      const later = Buffer.from(png, 'base64')
      const ignored = settings.ignored_regions.filter(
        (each) => each.path === path && each.screen_width === width,
      )
      const { score, height, mask } = await comparePictures(earlier, later, ignored)
      rows.push({
        ...{ client_id: group.client_id, site_id: group.site_id, group_id: group.id, item_id: itemId },
        ...{ path, width, height, score, created_at: context.platform.clock.now() },
        status: score > threshold ? 'changed' : 'unchanged',
        before_file_key: await keep(run, earlier),
        after_file_key: await keep(run, later),
        difference_file_key: mask && (await keep(run, mask)),
      })
    }
  }
  await context.transact(({ db }) => db.insertInto('upgrade_regressions').values(rows).execute())
  const changed = rows.filter(({ status }) => status === 'changed')
  return { ...judgePages(before, after, changed), score: Math.max(...rows.map(({ score }) => score)) }
}

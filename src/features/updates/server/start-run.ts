import { addBackup, requireNoReplacement } from '#features/backups/server/index.ts'
import { changeableSite, newSiteKey, startSiteTask, type SiteRow } from '#features/sites/server/index.ts'
import type { Call } from '#platform/http/route.ts'
import type { SoftwareReport } from '#platform/ports/web-host-care.ts'
import type { Work } from '#platform/work.ts'
import { conflict, invalid } from '#shared/api/errors.ts'
import type { Task } from '#shared/api/live.ts'
import type { startUpgrade, UpgradeGroup } from '../contract.ts'
import { chooseUpdates, keyOf, type Choice } from './choose-updates.ts'
import { t } from './messages.ts'
import { readSettings } from './settings.ts'
import { loadGroup, presentGroup, updateItems } from './upgrade-rows.ts'
import { upgradeTask } from './upgrade-task.ts'

type Started = UpgradeGroup & { task: Task }

/** Locks the site. */
export async function idleSite(work: Work, siteId: number): Promise<SiteRow> {
  const site = await changeableSite(work, siteId)
  if (site.suspended) throw conflict('site_suspended', 'A suspended site cannot be checked. Resume it first.')
  await requireNoReplacement(work, siteId)
  const running = await work.db
    .selectFrom('upgrade_groups')
    .select('id')
    .where((group) => group.and({ site_id: siteId, state: 'running' }))
    .executeTakeFirst()
  if (running) throw conflict('site_busy', 'Wait until the update that is running has ended.')
  return site
}

export async function startRun(
  work: Work,
  site: SiteRow,
  type: UpgradeGroup['type'],
  choices: Choice[],
): Promise<Started> {
  const { db, now } = work
  const held = await db
    .selectFrom('upgrade_items')
    .select(['id', 'client_id', 'type as kind', 'slug'])
    .where((item) => item.and({ site_id: site.id, status: 'held' }))
    .execute()
  const replaced = held.filter((item) => choices.some((choice) => keyOf(choice) === keyOf(item)))
  await updateItems(work, replaced, { status: 'skipped', reason: t('superseded') })

  const owner = { client_id: site.client_id, site_id: site.id }
  const { id: groupId } = await db
    .insertInto('upgrade_groups')
    .values({ ...owner, type, state: 'running', copy_key: newSiteKey(), created_at: now })
    .returning('id')
    .executeTakeFirstOrThrow()
  const items = choices.map(({ kind, slug, name, version, offer }) => ({
    ...{ ...owner, group_id: groupId, type: kind, slug, name, updated_at: now },
    ...{ from_version: version, to_version: offer.version, url: offer.url, status: 'pending' as const },
  }))
  await db.insertInto('upgrade_items').values(items).execute()
  const backupId = await addBackup(work, site, 'copy')
  const task = await startSiteTask(work, upgradeTask, site, 'Update the site', { groupId, backupId })
  return { ...presentGroup(await loadGroup(work, groupId)), task }
}

export async function startByHand(
  { work, params, body: { keys }, note }: Call<typeof startUpgrade>,
  { software, sourceError }: SoftwareReport,
): Promise<Started> {
  const site = await idleSite(work, params.id)
  if (sourceError) throw conflict('no_update_source', sourceError)
  const choices = chooseUpdates(software, await readSettings(work, site.id), keys)
  const missing = keys?.find((key) => !choices.some((choice) => keyOf(choice) === key))
  if (missing) throw invalid({ keys: `${missing} has no update that this site can take` })
  if (choices.length === 0) throw conflict('up_to_date', 'Nothing that is not excluded has an update.')
  note({ keys: choices.map(keyOf).join(', ') })
  return startRun(work, site, 'manual', choices)
}

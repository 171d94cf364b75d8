import { addBackup, failBackup, makeBackup, restoreInto } from '#features/backups/server/index.ts'
import { loadSite } from '#features/sites/server/index.ts'
import { nullIfRefused, Refusal } from '#platform/ports/refusal.ts'
import { keyOf } from './choose-updates.ts'
import { faultOf } from './judge-pages.ts'
import { t } from './messages.ts'
import { comparePages, install, visitPages, type Run } from './run.ts'
import { itemsIn, updateGroup, updateItems, type Item } from './upgrade-rows.ts'

async function backUp({ context, site }: Run, note: string): Promise<number> {
  const id = await context.transact(async (work) =>
    addBackup(work, await loadSite(work, site.id), 'safety', note),
  )
  await makeBackup(context, id, { verify: false }).catch(async (error: unknown) => {
    await context.transact((work) => failBackup(work, id))
    throw error
  })
  return id
}

/** Leaves out what was updated or removed by other means since it was tried. */
async function stillDue({ context, group, site, host }: Run): Promise<Item[]> {
  const ready = itemsIn(group, 'passed', 'approved')
  if (ready.length === 0) return []
  const { software } = await host.listSoftware(site.key, context.signal)
  const versions = new Map(software.map((each) => [keyOf(each), each.version]))
  const gone = ready.filter(
    ({ type, slug, from_version }) => versions.get(keyOf({ kind: type, slug })) !== from_version,
  )
  await context.transact((work) => updateItems(work, gone, { status: 'skipped', reason: t('moved') }))
  return ready.filter((item) => !gone.includes(item))
}

/** Items are `installing` from before the first change until the check has passed. Any left so are rolled back. */
export async function goLive(run: Run): Promise<void> {
  const { context, group, site, host, settings } = run
  const items = await stillDue(run)
  if (items.length === 0) return
  await host.purgePageCache(site.key, context.signal)
  const before = await visitPages(run, site.key)
  const fault = faultOf(before)
  if (fault) throw new Refusal('page_broken', t('brokenSite', { fault }))
  const safety_backup_id = await backUp(run, 'Before an update')
  await context.transact(async (work) => {
    await updateGroup(work, group, { safety_backup_id })
    await updateItems(work, items, { status: 'installing', reason: null })
  })

  try {
    for (const item of items) await install(run, site.key, item)
    // Somebody has seen the difference that an approved update makes.
    const isApproved = items.some(({ status }) => status === 'approved')
    const threshold = isApproved ? 100 : settings.threshold * items.length
    const after = await visitPages(run, site.key)
    const { status, reason, errors } = await comparePages(run, [before, after], { itemId: null, threshold })
    const isGood = status === 'passed' || (isApproved && status === 'held')
    await context.transact((work) =>
      updateItems(work, items, isGood ? { status: 'live' } : { reason, errors }),
    )
  } catch (error) {
    if (!(error instanceof Refusal)) throw error
    await context.transact((work) => updateItems(work, items, { reason: error.message }))
  }
}

/** Restoring the files removes what was uploaded since the backup. A site that cannot be saved is restored all the same. */
async function keepUploads(run: Run, sinceBackupId: number): Promise<void> {
  const { context, site, host } = run
  const saved = await context.transact(({ db }) =>
    db
      .selectFrom('site_backups')
      .select('id')
      .where((backup) => backup.and({ site_id: site.id, type: 'safety', status: 'completed' }))
      .where('id', '>', sinceBackupId)
      .executeTakeFirst(),
  )
  if (saved) return
  // A host that is down fails here, and leaves no failed backup behind for each try.
  await host.purgePageCache(site.key, context.signal).catch(nullIfRefused)
  await backUp(run, 'Before a rollback').catch((error: unknown) => {
    context.signal.throwIfAborted()
    context.platform.log.warn({ err: error, siteId: site.id }, 'A site was not saved before its rollback')
  })
}

/** The files first, which keeps the orders and comments that came meanwhile. The databases only if that is not enough. */
export async function rollBack(run: Run): Promise<void> {
  const { context, group, site } = run
  const items = itemsIn(group, 'installing')
  if (items.length === 0 || group.safety_backup_id === null) return
  const source = { siteId: site.id, backupId: group.safety_backup_id }
  await keepUploads(run, source.backupId)
  await restoreInto(context, source, { files: true, databases: false })
  let outcome = t('rolledBack')
  // A site that was suspended meanwhile answers 503, whatever its databases hold.
  if (!site.suspended && faultOf(await visitPages(run, site.key))) {
    await backUp(run, 'Before a rollback of the databases')
    await restoreInto(context, source, { files: false, databases: true })
    const fault = faultOf(await visitPages(run, site.key))
    outcome = fault ? t('stillBroken', { fault }) : t('rolledBackWhole')
  }
  const reason = `${items[0]?.reason ?? t('interrupted')} ${outcome}`
  await context.transact(async (work) => {
    await updateItems(work, items, { status: 'rolled_back', reason })
    await updateGroup(work, group, { error: null })
  })
}

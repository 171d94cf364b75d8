import * as z from 'zod'
import { loadBackup, manifestOf, snapshotOf } from '#features/backups/server/index.ts'
import { connectToHost } from '#features/hosts/server/index.ts'
import { loadSite } from '#features/sites/server/index.ts'
import { defineJob } from '#platform/jobs/job.ts'
import { nullIfRefused, Refusal } from '#platform/ports/refusal.ts'
import { randomPassword } from '#platform/secrets.ts'
import type { Work } from '#platform/work.ts'
import { faultOf } from './judge-pages.ts'
import { t } from './messages.ts'
import { refuseOutsideDatabase } from './outside-database.ts'
import { contentPath, stopCron } from './own-plugins.ts'
import { comparePages, install, visitPages, type Run } from './run.ts'
import { itemsIn, loadGroup, updateItems, type Item } from './upgrade-rows.ts'

/**
 * The copy exists on the host alone, so it takes none of the plan's staging sites. Its password, which nobody is
 * told, keeps visitors out.
 */
async function fillCopy(run: Run, backupId: number, passed: Item[]): Promise<void> {
  const { context, site, host } = run
  const key = run.group.copy_key
  const backup = await context.transact((work) => loadBackup(work, backupId))
  const manifest = await context.transact((work) => Promise.resolve(manifestOf(work, backup)))
  const rename = (name: string): string => key + name.slice(name.indexOf('_'))
  const domain = site.temp_domain.replace(/^[^.]+/, `update-${key}`)
  const users = manifest.users.map((user) => ({ user, password: randomPassword() }))
  await host.applySite(
    {
      key,
      domains: [domain],
      php: { version: site.php_version, workers: 4 },
      webRoot: site.web_root,
      databases: manifest.databases.map(rename),
      databaseUsers: users.map(({ user: { name, databases, readonly }, password }) => {
        return { name: rename(name), databases: databases.map(rename), readonly, password }
      }),
      preview: true,
      httpUser: { username: 'update', password: randomPassword() },
    },
    context.signal,
  )
  const to = new URL(`http://${domain}:${site.http_port}`).host
  await host.restoreBackup(
    key,
    {
      ...{
        snapshot: snapshotOf(context.platform, site, backup),
        files: true,
        keepSettings: false,
        scrub: false,
      },
      databases: manifest.databases.map((from) => ({ from, to: rename(from) })),
      addresses: manifest.addresses.map((from) => ({ from, to, scheme: 'http' })),
      passwords: users.map(({ user, password }) => ({ from: user.password, to: password })),
    },
    context.signal,
  )
  // The first would share the live site's cache, and the second would answer with pages from before the update.
  for (const name of ['object-cache.php', 'advanced-cache.php'])
    await host.removeFile(key, contentPath(site.web_root, name), context.signal).catch(nullIfRefused)
  await stopCron(context, { host, key, webRoot: site.web_root })
  for (const item of passed) await install(run, key, item)
}

/** One at a time, each on top of those that passed, so that a bad update holds up no other. */
export async function tryOnCopy(run: Run, backupId: number): Promise<void> {
  const { context, group, settings } = run
  const passed = itemsIn(group, 'passed')
  await refuseOutsideDatabase(run)
  await fillCopy(run, backupId, passed)
  let before = await visitPages(run, group.copy_key)
  const fault = faultOf(before)
  if (fault) throw new Refusal('page_broken', t('brokenCopy', { fault }))

  let isSpoilt = false
  for (const item of itemsIn(group, 'pending')) {
    if (isSpoilt) await fillCopy(run, backupId, passed)
    isSpoilt = true
    try {
      const sha256 = await install(run, group.copy_key, item)
      const after = await visitPages(run, group.copy_key)
      const verdict = await comparePages(run, [before, after], {
        itemId: item.id,
        threshold: settings.threshold,
      })
      await context.transact((work) => updateItems(work, [item], { ...verdict, sha256 }))
      if (verdict.status !== 'passed') continue
      passed.push({ ...item, sha256 })
      before = after
      isSpoilt = false
    } catch (error) {
      if (!(error instanceof Refusal)) throw error
      await context.transact((work) => updateItems(work, [item], { status: 'failed', reason: error.message }))
    }
  }
}

export const removeCopyJob = defineJob({
  name: 'updates.remove-copy',
  input: z.object({ hostId: z.int(), key: z.string() }),
  // About a week, for a host that is down.
  attempts: 180,
  deadlineSeconds: 600,
  run: async (context, { hostId, key }) =>
    (await connectToHost(context, hostId)).removeSite(key, context.signal),
})

export async function removeCopy(work: Work, groupId: number): Promise<void> {
  const group = await loadGroup(work, groupId)
  const { host_id: hostId } = await loadSite(work, group.site_id)
  await removeCopyJob.enqueue(work, { hostId, key: group.copy_key }, { uniqueKey: `copy:${group.copy_key}` })
}

import { connectToHost } from '#features/hosts/server/index.ts'
import {
  addDatabase,
  desiredState,
  grantDatabases,
  loadSite,
  saveDatabaseUser,
  siteUrl,
  type SiteRow,
} from '#features/sites/server/index.ts'
import type { JobContext } from '#platform/jobs/job.ts'
import { Refusal } from '#platform/ports/refusal.ts'
import type { Work } from '#platform/work.ts'
import { conflict } from '#shared/api/errors.ts'
import { loadBackup, manifestOf, snapshotOf, type Manifest } from './backup-rows.ts'

export interface RestoreChoices {
  files: boolean
  /** All, none, or some tables of each, by the backup's database names. */
  databases: boolean | Record<string, string[]>
  keepSettings?: boolean
  scrub?: boolean
}

/** A name of any site's, with this site's prefix. */
const nameIn = (site: SiteRow, name: string): string => site.key + name.slice(name.indexOf('_'))

/** Gives the site the databases that it lacks, with their users. A new site gets every user. */
async function mirrorDatabases(
  work: Work,
  site: SiteRow,
  manifest: Manifest,
  names: string[],
): Promise<void> {
  const added: string[] = []
  for (const name of names) if (await addDatabase(work, site, nameIn(site, name))) added.push(name)
  const { databaseUsers } = await desiredState(work, site)
  for (const user of manifest.users) {
    const name = nameIn(site, user.name)
    const existing = databaseUsers.find((candidate) => candidate.name === name)
    const gained = user.databases.filter((database) =>
      (site.state === 'stable' ? added : names).includes(database),
    )
    if (gained.length === 0) continue
    const databases = [
      ...new Set([...(existing?.databases ?? []), ...gained.map((database) => nameIn(site, database))]),
    ]
    if (existing) await grantDatabases(work, site.id, name, databases)
    else await saveDatabaseUser(work, site, { name, databases, readonly: user.readonly })
  }
}

/** Puts any site's backup into a site, in that site's lane. `place` is for a host that the site is not on yet. */
export async function restoreInto(
  context: JobContext,
  {
    siteId,
    backupId,
    place,
  }: { siteId: number; backupId: number; place?: Pick<SiteRow, 'host_id' | 'http_port' | 'https_port'> },
  choices: RestoreChoices,
): Promise<void> {
  const { site, state, restoration } = await context.transact(async (work) => {
    const [site, backup] = [{ ...(await loadSite(work, siteId)), ...place }, await loadBackup(work, backupId)]
    if (site.removed_at) throw new Refusal('site_removed', 'The site was deleted meanwhile.')
    const manifest = manifestOf(work, backup)
    const chosen = choices.databases
    const names = manifest.databases.filter((name) => (typeof chosen === 'boolean' ? chosen : name in chosen))
    await mirrorDatabases(work, site, manifest, names)
    const state = await desiredState(work, site)
    const { origin, host: to } = siteUrl(site)
    const scheme: 'http' | 'https' = site.is_https ? 'https' : 'http'
    const restoration = {
      snapshot: snapshotOf(work, await loadSite(work, backup.site_id), backup),
      files: choices.files,
      keepSettings: choices.keepSettings ?? false,
      scrub: choices.scrub ?? false,
      databases: names.map((from) => ({
        from,
        to: nameIn(site, from),
        tables: typeof chosen === 'boolean' ? undefined : chosen[from],
      })),
      addresses: manifest.origin === origin ? [] : manifest.addresses.map((from) => ({ from, to, scheme })),
      passwords: manifest.users.flatMap(({ name, password: from }) => {
        const to = state.databaseUsers.find((user) => user.name === nameIn(site, name))?.password ?? from
        return to === from ? [] : [{ from, to }]
      }),
    }
    return { site, state, restoration }
  })
  const host = await connectToHost(context, site.host_id)
  // Until a move is over, the old host runs the scheduled commands.
  await host.applySite(place ? { ...state, commands: [] } : state, context.signal)
  await host.restoreBackup(site.key, restoration, context.signal)
}

/** A second click must not restore twice. Call it with the site locked. */
export async function requireNoReplacement({ db }: Work, siteId: number): Promise<void> {
  const running = await db
    .selectFrom('tasks')
    .select('title')
    .where('site_id', '=', siteId)
    .where('action', 'in', ['backups.restore', 'backups.move-site', 'environments.push'])
    .where('status', 'in', ['pending', 'running'])
    .executeTakeFirst()
  if (running) throw conflict('site_busy', `Wait until “${running.title}” has ended.`)
}

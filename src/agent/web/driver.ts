import { rm, stat } from 'node:fs/promises'
import { dirname } from 'node:path'
import { z } from 'zod'
import {
  siteStateSchema,
  type HostDescription,
  type SiteState,
  type WebHost,
} from '#platform/ports/web-host.ts'
import { createContainers } from '../containers/index.ts'
import { siteLogs } from '../logs/index.ts'
import { openMail } from '../mail/index.ts'
import { writeChallenge } from '../site-addresses.ts'
import { checkInstallation, checkSiteState, unknownSite } from '../site-rules.ts'
import { openSiteStore } from '../site-store.ts'
import { newSiteId } from '../system/accounts.ts'
import type { Closers } from '../system/closers.ts'
import { ifPresent, messageOf } from '../system/errors.ts'
import { ensureFolder } from '../system/folders.ts'
import { frontPageStatus } from '../system/front-page.ts'
import { newRelicVersions, phpVersions } from '../system/programs.ts'
import { remoteAccess } from './access/index.ts'
import { writeIfChanged } from './access/login-daemon.ts'
import { basicAuthLine } from './access/password-hashes.ts'
import { hasFinishedApp, installApp } from './apps/install.ts'
import type { AppSources } from './apps/sources.ts'
import { siteCare } from './care/index.ts'
import { siteData } from './data/index.ts'
import type { Restic } from './data/restic.ts'
import { rewriteSettings } from './data/rewrite.ts'
import { applyDatabases, keeperName } from './databases.ts'
import { fileManager } from './file-manager.ts'
import { siteHarbor } from './harbor/index.ts'
import type { HostContext, Site } from './host-context.ts'
import { startMariadb } from './mariadb.ts'
import { startNginx } from './nginx.ts'
import { purgePageCache } from './page-cache.ts'
import { createPhpPools } from './php.ts'
import { startScheduler } from './scheduler.ts'
import { photographSite } from './screenshot.ts'
import { diskBytes, ensureSiteFolders, removeSiteFolders, rotateLogs } from './site-files.ts'
import { watchScaling } from './watch-scaling.ts'
import { PREVIEW_SCRIPT } from './wordpress/php-sources.ts'
import { createSignIn } from './wordpress/sign-in.ts'

const recordSchema = z.object({
  state: siteStateSchema,
  /** The site's uid and gid. */
  id: z.int().min(30_000),
  /** A removal that was cut off is finished at the next start, not undone. */
  removing: z.boolean(),
})
type SiteRecord = z.infer<typeof recordSchema>

/** Puts a database user's new password in the app's settings, so that changing it does not take the site down. */
async function followPasswords(site: Site, next: SiteState): Promise<void> {
  const texts = site.state.databaseUsers.flatMap(({ name, password: from }) => {
    const to = next.databaseUsers.find((user) => user.name === name)?.password ?? from
    return to === from ? [] : [{ from, to }]
  })
  if (texts.length > 0) await rewriteSettings(site, site.paths.documentRoot, { addresses: [], texts })
}

/** Starts the daemons, makes the host match what it was last told, and gives the real web driver. */
export async function startWebDriver(
  host: HostContext,
  options: { stateFolder: string; sources: AppSources; restic: Restic; closers: Closers },
): Promise<WebHost> {
  const { sources, restic, closers } = options
  const store = await openSiteStore(options.stateFolder, recordSchema)
  const siteOf = ({ state, id }: SiteRecord): Site => ({
    state,
    account: host.accounts.account(id),
    paths: host.layout.site(state.key),
  })
  const find = (key: string): Site => {
    const record = store.get(key)
    if (!record || record.removing) throw unknownSite(key)
    return siteOf(record)
  }
  const all = (): Site[] =>
    store
      .all()
      .filter((record) => !record.removing)
      .map(siteOf)
  const access = remoteAccess(host, all)
  const mail = await openMail(host, { all, find })
  const containers = createContainers(host, find)
  const describe = (): HostDescription => ({
    phpVersions: phpVersions(),
    newRelicVersions: newRelicVersions(),
    installers: Object.keys(sources.folders),
    httpPort: host.httpPort,
    httpsPort: host.httpsPort,
    ssh: { port: host.sshPort, obstacle: access.obstacles.ssh },
    ftp: { port: host.ftpPort, obstacle: access.obstacles.ftp },
  })

  const check = (state: SiteState): void =>
    checkSiteState(
      state,
      store.all().map((other) => other.state),
      describe(),
    )

  /** Everything that stands behind a site's virtual host. */
  async function build(record: SiteRecord): Promise<void> {
    const site = siteOf(record)
    await host.accounts.create(site.state.key, record.id, site.paths.home)
    await ensureSiteFolders(host, site)
    await containers.serve(site)
    await mariadb.asAdministrator((connection) => applyDatabases(connection, site.state))
    await ensureFolder(dirname(site.paths.httpUsers), 0o700, host.webAccount)
    const { key, httpUser } = site.state
    if (httpUser) await writeIfChanged(site.paths.httpUsers, basicAuthLine(key, httpUser), 0o644)
    await writeIfChanged(host.layout.previewScript, PREVIEW_SCRIPT, 0o644)
    await php.serve(site)
  }

  /** SSH or FTPS that cannot start, say on a port that is taken, must not keep sites from being served. */
  const refreshLogins = (): Promise<void> =>
    access
      .refresh()
      .catch((error: unknown) => host.log.error({ reason: messageOf(error) }, 'SSH or FTPS failed'))

  async function remove(record: SiteRecord): Promise<void> {
    const site = siteOf(record)
    const emptied = { ...site.state, databases: [], databaseUsers: [] }
    await store.save({ ...record, removing: true })
    await nginx.drop(site.state.key)
    await refreshLogins()
    await mail.drop(site.state.key)
    await containers.drop(site)
    await php.drop(site)
    await host.accounts.endProcesses(record.id)
    await mariadb.asAdministrator((connection) => applyDatabases(connection, emptied))
    await mariadb.asAdministrator((connection) =>
      connection.query("DROP USER IF EXISTS ?@'localhost'", [keeperName(site.state.key)]),
    )
    await removeSiteFolders(site)
    await rm(site.paths.httpUsers, { force: true })
    for (const folder of [site.paths.certificates, site.paths.challenges, site.paths.pageCache])
      await rm(folder, { recursive: true, force: true })
    await rm(site.paths.installRecord, { force: true })
    await host.accounts.remove(site.state.key, record.id)
    await store.delete(site.state.key)
  }

  /** A site whose record was lost keeps the user that owns its files. */
  async function idOnDisk(key: string): Promise<number | undefined> {
    const home = host.accounts.isolated ? await ifPresent(stat(host.layout.site(key).home)) : undefined
    return recordSchema.shape.id.safeParse(home?.uid).data
  }

  const mariadb = await startMariadb(host)
  closers.add(() => mariadb.stop())
  const php = createPhpPools(host)
  closers.add(() => php.stop())
  const nginx = await startNginx(host, all())
  closers.add(() => nginx.stop())
  closers.add(access.stop)
  closers.add(mail.stop)
  closers.add(containers.stop)
  for (const record of store.all()) {
    await (record.removing ? remove(record) : build(record)).catch((error: unknown) => {
      host.log.error({ site: record.state.key, reason: messageOf(error) }, 'A site could not be restored')
    })
  }

  await refreshLogins()
  await mail.refresh()
  const { stop: stopScheduler, ...scheduler } = startScheduler(host, { all, find })
  closers.add(stopScheduler)
  const stopWatching = watchScaling(host, php, all)
  closers.add(() => Promise.resolve(stopWatching()))

  return {
    ...siteData({ host, mariadb, php, restic, find }),
    ...siteCare({ host, php, source: sources.updateSource, find, all }),
    ...siteHarbor(host, php, find),
    ...siteLogs((key) => find(key).paths.logs),
    ...fileManager(find),
    ...mail.operations,
    ...containers.operations,
    ...scheduler,
    createSignIn: async (key) => createSignIn(find(key)),
    setChallenge: async (key, token, answer) => writeChallenge(find(key).paths.challenges, token, answer),
    purgePageCache: async (key) => purgePageCache(host, find(key)),
    photographSite: async (key) => photographSite(find(key), host),
    describe: () => Promise.resolve(describe()),

    async applySite(state) {
      const earlier = store.get(state.key)
      if (earlier?.removing) await remove(earlier)
      else if (earlier) {
        // A state that is refused leaves the database's passwords, so it must leave the app's too.
        check(state)
        await followPasswords(siteOf(earlier), state)
      }
      const knownId = store.get(state.key)?.id ?? (await idOnDisk(state.key))
      // No await between the check and the save: another site could claim a domain there.
      const others = store.all()
      check(state)
      const record = { state, id: knownId ?? newSiteId(others.map((other) => other.id)), removing: false }
      await store.save(record)
      await build(record)
      await nginx.serve(siteOf(record))
      await refreshLogins()
      await mail.refresh()
      if (await rotateLogs(siteOf(record))) await nginx.reopenLogs()
    },

    async installApp(key, installation) {
      const site = find(key)
      if (await hasFinishedApp(site)) return
      checkInstallation(installation, site.state, describe())
      await installApp({ host, mariadb, sources }, site, installation)
    },

    async inspectSite(key) {
      const site = find(key)
      const httpStatus = await frontPageStatus(host.httpPort, site.state.domains[0])
      return { httpStatus, diskBytes: await diskBytes(site) }
    },

    async removeSite(key) {
      const record = store.get(key)
      if (record) await remove(record)
    },
  }
}

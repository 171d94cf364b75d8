import { join } from 'node:path'
import type { Readable } from 'node:stream'
import { text } from 'node:stream/consumers'
import { z } from 'zod'
import { Refusal } from '#platform/ports/refusal.ts'
import type {
  ImportReport,
  Restoration,
  SiteData,
  SiteImport,
  Snapshot,
} from '#platform/ports/web-host-data.ts'
import { checkDatabases, databasePrefix } from '../../site-rules.ts'
import { streamCommand } from '../../system/run-command.ts'
import { listTables } from '../databases.ts'
import type { HostContext, Site } from '../host-context.ts'
import type { Mariadb } from '../mariadb.ts'
import { purgePageCache } from '../page-cache.ts'
import type { PhpPools } from '../php.ts'
import { runAsSite } from '../site-files.ts'
import { inWorkshop, LONG, refuseAs } from '../workshop.ts'
import type { Restic } from './restic.ts'
import { rewriteDatabase, rewriteSettings } from './rewrite.ts'
import { openSiteSql, WHOLE_DATABASE, type SiteSql } from './site-sql.ts'
import { swapDatabases, tablesOf, withDrafts, type Swap } from './swap-databases.ts'

interface Parts {
  host: HostContext
  mariadb: Mariadb
  php: PhpPools
  restic: Restic
  find: (key: string) => Site
}

const tableRowsSchema = z.array(z.tuple([z.string(), z.string(), z.coerce.number()]))

function gzipped(input: Readable): Readable {
  return streamCommand(['gzip', '--fast'], { ...LONG, input })
}

/** Loads SQL, plain or gzipped, from a file of the site's. */
function loadFile(sql: SiteSql, database: string, file: string): Promise<void> {
  const reading = ['gzip', '--decompress', '--stdout', '--force', file]
  return sql.load(database, streamCommand(reading, { ...LONG, as: sql.site.account }))
}

async function swapFolders(site: Site, folder: string): Promise<void> {
  const move = (from: string, to: string): Promise<string> => runAsSite(site, ['mv', '-T', from, to])
  const { documentRoot } = site.paths
  await runAsSite(site, ['mkdir', '-p', documentRoot])
  await move(documentRoot, join(folder, 'retired'))
  await move(join(folder, 'public'), documentRoot).catch(async (error: unknown) => {
    await move(join(folder, 'retired'), documentRoot)
    throw error
  })
}

export function siteData({ host, mariadb, php, restic, find }: Parts): SiteData {
  async function unpack(site: Site, snapshot: Snapshot, folder: string, members: string[]): Promise<void> {
    const command = ['tar', '--extract', '--preserve-permissions', '--ignore-zeros', '-C', folder, ...members]
    await runAsSite(site, command, { ...LONG, input: await restic.read(snapshot) })
  }

  /** Everything is unpacked, loaded and rewritten beside the site, which changes only at the very end. */
  async function restore(site: Site, plan: Restoration, folder: string): Promise<void> {
    const { snapshot, addresses } = plan
    const sql = await openSiteSql(host, mariadb, site)
    const keys = snapshot.key === site.state.key ? [] : [{ from: snapshot.key, to: site.state.key }]
    await unpack(site, snapshot, folder, plan.files ? [] : ['databases'])
    if (plan.files) {
      const rewriting = { addresses, texts: [...keys, ...plan.passwords] }
      await rewriteSettings(site, join(folder, 'public'), rewriting, {
        keepFrom: plan.keepSettings ? site.paths.documentRoot : undefined,
        passwords: plan.passwords.map(({ from }) => from),
      })
    }
    await withDrafts(sql, async (newDraft) => {
      const swaps: Swap[] = []
      for (const { from, to, tables } of plan.databases) {
        const draft = await newDraft()
        await loadFile(sql, draft, join(folder, 'databases', `${from}.sql`))
        await rewriteDatabase(sql, draft, { addresses, texts: keys }, plan.scrub)
        swaps.push({ draft, live: to, tables })
      }
      await swapDatabases(
        sql,
        swaps,
        { folder, newDraft },
        plan.files ? () => swapFolders(site, folder) : undefined,
      )
    })
    if (plan.files) await php.restart(site)
    await purgePageCache(host, site)
  }

  /** As a restore, from an archive that the portal made. */
  async function takeIn(
    site: Site,
    plan: SiteImport,
    input: Readable,
    folder: string,
  ): Promise<ImportReport> {
    const [root, home] = [join(folder, 'public'), join(folder, 'home')]
    await runAsSite(site, ['mkdir', root, home])
    await runAsSite(site, ['tar', '--extract', '--preserve-permissions', '-C', folder], { ...LONG, input })
    const marks = streamCommand(['find', root, home, '!', '-type', 'd', '-printf', '.'], {
      ...LONG,
      as: site.account,
    })
    const report = { files: (await text(marks)).length, tables: 0 }
    const texts = [
      { from: plan.oldRoot, to: site.paths.documentRoot },
      { from: `${plan.oldHome}/`, to: `${site.paths.home}/` },
    ]
    const rewriting = { addresses: plan.addresses, texts }
    for (const part of [root, home])
      await rewriteSettings(site, part, rewriting, { passwords: [`${plan.oldHome}/`], textOnly: true })

    const sql = await openSiteSql(host, mariadb, site)
    await withDrafts(sql, async (newDraft) => {
      const swaps: Swap[] = []
      for (const live of plan.databases) {
        const draft = await newDraft()
        await loadFile(sql, draft, join(folder, 'databases', `${live}.sql`)).catch(
          refuseAs(site, 'import_failed', `The site was left as it was. The dump for ${live} does not load.`),
        )
        await rewriteDatabase(sql, draft, rewriting, false)
        report.tables += (await mariadb.asAdministrator((connection) => tablesOf(connection, draft))).length
        swaps.push({ draft, live })
      }
      // One by one, or the home itself would get the folder's mode.
      const lay = ['cp', '--archive', '--link', '--remove-destination', '-t', site.paths.home, '{}', '+']
      await swapDatabases(sql, swaps, { folder, newDraft }, async () => {
        await runAsSite(site, ['find', home, '-mindepth', '1', '-maxdepth', '1', '-exec', ...lay], LONG)
        await swapFolders(site, folder)
      })
    })
    await php.restart(site)
    await purgePageCache(host, site)
    return report
  }

  return {
    async importSite(key, plan, archive) {
      const site = find(key)
      checkDatabases(site.state, plan.databases)
      return inWorkshop(site, (folder) => takeIn(site, plan, archive, folder)).catch(
        refuseAs(site, 'import_failed', 'The site was left as it was.'),
      )
    },

    async listTables(key) {
      const { databases } = find(key).state
      if (databases.length === 0) return []
      const sql = `SELECT table_schema, table_name, COALESCE(data_length + index_length, 0) FROM information_schema.tables
        WHERE table_schema IN (?) AND table_type <> 'VIEW' ORDER BY 1, 2`
      const [rows] = await mariadb.asAdministrator((connection) =>
        connection.query({ sql, rowsAsArray: true }, [databases]),
      )
      return tableRowsSchema.parse(rows).map(([database, name, bytes]) => ({ database, name, bytes }))
    },

    async exportDatabase(key, database) {
      const site = find(key)
      checkDatabases(site.state, [database])
      return gzipped((await openSiteSql(host, mariadb, site)).dump(database, WHOLE_DATABASE))
    },

    async importDatabase(key, database, input) {
      const site = find(key)
      checkDatabases(site.state, [database])
      const sql = await openSiteSql(host, mariadb, site)
      await inWorkshop(site, async (folder) => {
        const file = join(folder, 'import')
        await runAsSite(site, ['dd', `of=${file}`, 'bs=64K', 'status=none'], { ...LONG, input })
        await withDrafts(sql, async (newDraft) => {
          const draft = await newDraft()
          await loadFile(sql, draft, file)
          // Such as a file of comments, which would otherwise empty the database.
          if ((await mariadb.asAdministrator((connection) => listTables(connection, draft, ''))).length === 0)
            throw new Refusal('import_failed', 'Nothing was imported. The file creates no table.')
          await swapDatabases(sql, [{ draft, live: database }], { folder, newDraft })
        })
      }).catch(refuseAs(site, 'import_failed', 'Nothing was imported.'))
      await purgePageCache(host, site)
    },

    async backUp(repository) {
      const site = find(repository.key)
      const sql = await openSiteSql(host, mariadb, site)
      return inWorkshop(site, async (folder) => {
        await runAsSite(site, ['mkdir', join(folder, 'databases')])
        for (const name of site.state.databases) {
          await sql
            .dumpToFile(name, join(folder, 'databases', `${name}.sql`))
            .catch(refuseAs(site, 'dump_failed', `The database ${name} could not be dumped.`))
        }
        // Deployment tools make `public` a link, and tar would keep the link alone.
        const link = await runAsSite(site, ['find', site.paths.documentRoot, '-maxdepth', '0', '-type', 'l'])
        const command = [
          'tar',
          '--create',
          '--sort=name',
          '-C',
          site.paths.home,
          link ? 'public/.' : 'public',
          '-C',
          folder,
          'databases',
        ]
        // tar ends with 1 when a file changes while it is read, which is normal on a live site.
        const saved = await restic.save(repository, () =>
          streamCommand(command, { ...LONG, as: site.account, accept: [0, 1] }),
        )
        return { ...saved, databases: site.state.databases }
      }).catch(refuseAs(site, 'backup_failed', 'The backup could not be made.'))
    },

    async verifyBackup(snapshot) {
      const site = find(snapshot.key)
      const sql = await openSiteSql(host, mariadb, site)
      await inWorkshop(site, async (folder) => {
        await unpack(site, snapshot, folder, [])
        const dumps = await runAsSite(site, [
          'find',
          join(folder, 'databases'),
          '-name',
          `${databasePrefix(snapshot.key)}*.sql`,
        ])
        for (const file of dumps.split('\n').filter(Boolean)) {
          await withDrafts(sql, async (newDraft) => loadFile(sql, await newDraft(), file))
        }
      }).catch(refuseAs(site, 'verification_failed', 'The trial restore failed.'))
    },

    async restoreBackup(key, plan) {
      const site = find(key)
      checkDatabases(
        site.state,
        plan.databases.map(({ to }) => to),
      )
      await inWorkshop(site, (folder) => restore(site, plan, folder)).catch(
        refuseAs(site, 'restore_failed', 'The site was left as it was.'),
      )
    },

    async rewriteAddresses(key, addresses) {
      const site = find(key)
      const [sql, rewriting] = [await openSiteSql(host, mariadb, site), { addresses, texts: [] }]
      for (const database of site.state.databases) await rewriteDatabase(sql, database, rewriting, false)
      await rewriteSettings(site, site.paths.documentRoot, rewriting)
      await purgePageCache(host, site)
    },

    downloadBackup: async (snapshot) => gzipped(await restic.read(snapshot)),
    pruneBackups: (repository, kept) => restic.prune(repository, kept),
  }
}

import { createHash, randomUUID } from 'node:crypto'
import { createReadStream, existsSync } from 'node:fs'
import { cp, lstat, mkdir, readdir, rename, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { Readable } from 'node:stream'
import { createGzip } from 'node:zlib'
import { checkDatabases, unknownBackup } from '#agent/site-rules.ts'
import { ifPresent } from '#agent/system/errors.ts'
import type { SiteData, Snapshot } from '#platform/ports/web-host-data.ts'
import type { SiteState } from '#platform/ports/web-host.ts'
import { filesBelow, unpack } from './unpack.ts'

const PARTS = ['public', 'databases']
const COPY = { recursive: true, verbatimSymlinks: true, preserveTimestamps: true }

/** Named by its files' names, sizes and times, so the backup of a site that has not changed copies nothing. */
async function fingerprint(home: string): Promise<{ id: string; bytes: number }> {
  const hash = createHash('sha256')
  let bytes = 0
  for (const part of PARTS) {
    for (const name of ((await ifPresent(readdir(join(home, part), { recursive: true }))) ?? []).sort()) {
      const stats = await lstat(join(home, part, name))
      hash.update(`${part}/${name} ${stats.size} ${stats.ctimeMs}\n`)
      if (stats.isFile()) bytes += stats.size
    }
  }
  return { id: hash.digest('hex').slice(0, 16), bytes }
}

/** Backups are plain copies. A database is the SQL that was last imported into it, which is never run. */
export function sandboxData(dataDir: string, stateOf: (key: string) => SiteState): SiteData {
  const homeOf = (key: string): string => join(dataDir, 'sites', stateOf(key).key)
  const sqlFile = (home: string, database: string): string => join(home, 'databases', `${database}.sql`)
  function folderOf({ key, id }: Snapshot): string {
    const folder = join(dataDir, 'backups', key, id)
    if (!existsSync(folder)) throw unknownBackup()
    return folder
  }
  async function inWorkshop(key: string, work: (folder: string) => Promise<void>): Promise<void> {
    const folder = join(homeOf(key), `.work-${randomUUID()}`)
    await mkdir(folder)
    await mkdir(join(homeOf(key), 'databases'), { recursive: true })
    await work(folder).finally(() => rm(folder, { recursive: true, force: true }))
  }

  return {
    listTables: (key) =>
      Promise.resolve(key)
        .then(stateOf)
        .then(() => []),

    async exportDatabase(key, database) {
      checkDatabases(stateOf(key), [database])
      const file = sqlFile(homeOf(key), database)
      if (!(await ifPresent(lstat(file))))
        return Readable.from(['-- The sandbox host runs no database.\n']).pipe(createGzip())
      const isGzipped = (await createReadStream(file, { end: 0, encoding: 'hex' }).toArray())[0] === '1f'
      return isGzipped ? createReadStream(file) : createReadStream(file).pipe(createGzip())
    },

    async importDatabase(key, database, sql) {
      checkDatabases(stateOf(key), [database])
      await inWorkshop(key, async (folder) => {
        await writeFile(join(folder, 'import'), sql)
        await rename(join(folder, 'import'), sqlFile(homeOf(key), database))
      })
    },

    async importSite(key, { databases }, archive) {
      checkDatabases(stateOf(key), databases)
      const home = homeOf(key)
      let files = 0
      await inWorkshop(key, async (folder) => {
        for (const part of ['public', 'home']) await mkdir(join(folder, part))
        await unpack(archive, folder)
        for (const part of ['public', 'home']) files += (await filesBelow(join(folder, part))).length
        for (const name of databases) await rename(sqlFile(folder, name), sqlFile(home, name))
        await cp(join(folder, 'home'), home, COPY)
        await ifPresent(rename(join(home, 'public'), join(folder, 'retired')))
        await rename(join(folder, 'public'), join(home, 'public'))
      })
      return { files, tables: null }
    },

    async backUp({ key }) {
      const report = { ...(await fingerprint(homeOf(key))), databases: stateOf(key).databases }
      const target = join(dataDir, 'backups', key, report.id)
      if (existsSync(target)) return report
      await inWorkshop(key, async (folder) => {
        for (const part of PARTS) await cp(join(homeOf(key), part), join(folder, part), COPY)
        await mkdir(join(dataDir, 'backups', key), { recursive: true })
        await rename(folder, target)
      })
      return report
    },

    async verifyBackup(snapshot) {
      await inWorkshop(snapshot.key, (folder) => cp(folderOf(snapshot), folder, COPY))
    },

    async restoreBackup(key, { snapshot, files, databases }) {
      checkDatabases(
        stateOf(key),
        databases.map(({ to }) => to),
      )
      const home = homeOf(key)
      await inWorkshop(key, async (folder) => {
        await cp(folderOf(snapshot), folder, COPY)
        for (const { from, to } of databases.filter(({ tables }) => !tables)) {
          await rm(sqlFile(home, to), { force: true })
          await ifPresent(rename(sqlFile(folder, from), sqlFile(home, to)))
        }
        if (!files) return
        await ifPresent(rename(join(home, 'public'), join(folder, 'retired')))
        await rename(join(folder, 'public'), join(home, 'public'))
      })
    },

    rewriteAddresses: async (key) => void (await Promise.resolve(key).then(stateOf)),

    async downloadBackup(snapshot) {
      const cwd = folderOf(snapshot)
      return Readable.from((await import('tar')).create({ cwd, gzip: true }, PARTS), { objectMode: false })
    },

    async pruneBackups({ key }, kept) {
      const folder = join(dataDir, 'backups', key)
      for (const id of (await ifPresent(readdir(folder))) ?? []) {
        if (!kept.includes(id)) await rm(join(folder, id), { recursive: true })
      }
    },
  }
}

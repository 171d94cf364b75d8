import { existsSync } from 'node:fs'
import { mkdir, rename, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { PGlite } from '@electric-sql/pglite'
import { pg_trgm } from '@electric-sql/pglite/contrib/pg_trgm'
import {
  CompiledQuery,
  type DatabaseConnection,
  type Driver,
  type QueryResult,
  type TransactionSettings,
} from 'kysely'
import { beginStatement, columnParsers, dbOn, type Database } from './database.ts'
import { lockFolder } from './folder-lock.ts'

/** Lends PGlite's only connection to one caller at a time, in the order they asked. */
class EmbeddedDriver implements Driver, DatabaseConnection {
  private lastInLine = Promise.resolve()
  private handOn = (): void => undefined

  constructor(private readonly pglite: PGlite) {}

  async acquireConnection(): Promise<DatabaseConnection> {
    const before = this.lastInLine
    let done = (): void => undefined
    this.lastInLine = new Promise((resolve) => (done = resolve))
    await before
    this.handOn = done
    return this
  }

  releaseConnection(): Promise<void> {
    // PGlite never yields by itself, so a queue of queries would keep sockets and timers waiting.
    setImmediate(this.handOn)
    return Promise.resolve()
  }

  async executeQuery<Row>({ sql, parameters, query }: CompiledQuery): Promise<QueryResult<Row>> {
    // Hand-written SQL without parameters may hold several statements, which only `exec` takes.
    if (parameters.length === 0 && query.kind === 'RawNode' && sql.includes(';')) {
      await this.pglite.exec(sql)
      return { rows: [] }
    }
    const { rows, affectedRows } = await this.pglite.query<Row>(sql, [...parameters])
    return { rows, numAffectedRows: BigInt(affectedRows ?? 0) }
  }

  streamQuery(): never {
    throw new Error('The embedded database cannot stream. Read in pages.')
  }

  async init(): Promise<void> {
    await this.pglite.exec(`set time zone 'UTC'`)
  }

  async beginTransaction(_: DatabaseConnection, settings: TransactionSettings): Promise<void> {
    await this.executeQuery(CompiledQuery.raw(beginStatement(settings)))
  }

  async commitTransaction(): Promise<void> {
    await this.executeQuery(CompiledQuery.raw('commit'))
  }

  async rollbackTransaction(): Promise<void> {
    await this.executeQuery(CompiledQuery.raw('rollback'))
  }

  async destroy(): Promise<void> {
    await this.acquireConnection()
    await this.releaseConnection()
  }
}

/** Made beside its place and then moved there, so that being stopped halfway leaves no broken database. */
async function createCluster(folder: string): Promise<void> {
  const unfinished = `${folder}.new`
  await rm(unfinished, { recursive: true, force: true })
  await (await PGlite.create(unfinished)).close()
  await rename(unfinished, folder)
}

export async function openEmbeddedDatabase(dataDir: string): Promise<Database> {
  await mkdir(dataDir, { recursive: true, mode: 0o700 })
  const unlock = await lockFolder(dataDir)
  const folder = join(dataDir, 'database')
  if (!existsSync(folder)) await createCluster(folder)
  const pglite = await PGlite.create(folder, { parsers: columnParsers, extensions: { pg_trgm } })
  const db = dbOn(new EmbeddedDriver(pglite))
  // Holding the connection keeps LISTEN out of somebody else's transaction.
  const alone = <Result>(action: () => Promise<Result>): Promise<Result> => db.connection().execute(action)
  return {
    db,
    exclusive: true,
    async listen(channel, listener) {
      const stop = await alone(() => pglite.listen(channel, (payload) => listener.onMessage(payload)))
      return () => alone(() => stop())
    },
    async close() {
      await db.destroy()
      await pglite.close()
      unlock()
    },
  }
}

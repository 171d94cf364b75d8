import { sql } from 'kysely'
import { describeTables } from '#platform/db/catalog.ts'
import { appliedMigrations } from '#platform/db/migrate.ts'
import { readInBatches } from '#platform/db/read-in-batches.ts'
import type { Db } from '#platform/db/tables.ts'
import { isAbsentFile, type FileStore } from '#platform/ports/files.ts'
import { version } from '../package-info.ts'
import { keyCheck } from '../secret-key.ts'
import { backupFormat, type BackupPart } from './backup-format.ts'

/** Values travel as PostgreSQL's own text, which every version reads back exactly under these settings. */
export async function fixTextForms(transaction: Db): Promise<void> {
  await sql`select set_config('datestyle', 'ISO, YMD', true), set_config('extra_float_digits', '3', true),
    set_config('bytea_output', 'hex', true), set_config('intervalstyle', 'postgres', true),
    set_config('idle_in_transaction_session_timeout', '0', true)`.execute(transaction)
}

async function* databaseParts(snapshot: Db): AsyncIterable<BackupPart> {
  await sql`set transaction isolation level repeatable read, read only`.execute(snapshot)
  await fixTextForms(snapshot)
  yield {
    is: 'porthole-backup',
    format: backupFormat,
    version,
    created_at: new Date().toISOString(),
    key_check: (await keyCheck.read(snapshot)) ?? '',
    migrations: await appliedMigrations(snapshot),
  }
  for (const table of await describeTables(snapshot)) {
    const columns = table.columns.map(({ name }) => name)
    const values = sql.join(columns.map((name) => sql`${sql.id(name)}::text`))
    const query = sql<{
      row: (string | null)[]
    }>`select to_json(array[${values}]) as row from ${sql.id(table.name)}`
    for await (const batch of readInBatches(snapshot, query))
      yield { is: 'rows', table: table.name, columns, rows: batch.map(({ row }) => row) }
  }
  const counters = await sql<{ table: string; column: string; last: string }>`
    select relname::text as table, attname::text as column, last_value::text as last
    from pg_class c join pg_attribute on attrelid = c.oid and attidentity <> '' and not attisdropped
      join pg_sequences on format('%I.%I', schemaname, sequencename) = pg_get_serial_sequence(c.oid::regclass::text, attname)
    where relnamespace = 'public'::regnamespace and last_value is not null`.execute(snapshot)
  for (const counter of counters.rows) yield { is: 'counter', ...counter }
}

/** The database as it is at one instant, and then the files. The portal may go on running. */
export async function* backUp(db: Db, store: FileStore | null): AsyncIterable<BackupPart> {
  let [rows, files] = [0, 0]
  const snapshot = await db.startTransaction().execute()
  try {
    for await (const part of databaseParts(snapshot)) {
      if (part.is === 'rows') rows += part.rows.length
      yield part
    }
  } finally {
    await snapshot.rollback().execute()
  }
  for await (const key of store?.list() ?? []) {
    const content: AsyncIterable<Buffer> | undefined = await store?.read(key).catch((error: unknown) => {
      // Deleted since it was listed.
      if (!isAbsentFile(error)) throw error
      return undefined
    })
    if (!content) continue
    files += 1
    yield { is: 'file', key }
    for await (const chunk of content) yield { is: 'bytes', base64: chunk.toString('base64') }
  }
  yield { is: 'end', rows, files }
}

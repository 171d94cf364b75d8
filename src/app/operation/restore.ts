import { sql } from 'kysely'
import { describeTables, type Table } from '#platform/db/catalog.ts'
import { applyMigrations, readMigrations, requireKnown } from '#platform/db/migrate.ts'
import type { Db } from '#platform/db/tables.ts'
import type { FileStore } from '#platform/ports/files.ts'
import { StartupError } from '#platform/startup-error.ts'
import { migrationsFolder } from '../open-database.ts'
import { fixTextForms } from './back-up.ts'
import { backupFormat, type BackupHead, type BackupPart, type Totals } from './backup-format.ts'

const damaged = (): StartupError =>
  new StartupError('The backup is damaged or cut short. Nothing was restored.')

/** Lets rows arrive in any order. What it answers with puts the rules back, which checks every reference. */
async function liftRules(transaction: Db, tables: readonly Table[]): Promise<() => Promise<void>> {
  const { rows: references } = await sql<{ table: string; name: string; rule: string }>`
    select relname::text as table, conname::text as name, pg_get_constraintdef(k.oid) as rule
    from pg_constraint k join pg_class c on c.oid = conrelid
    where contype = 'f' and connamespace = 'public'::regnamespace`.execute(transaction)
  const switchTriggers = async (verb: 'enable' | 'disable'): Promise<void> => {
    for (const { name } of tables)
      await sql`alter table ${sql.id(name)} ${sql.raw(verb)} trigger user`.execute(transaction)
  }
  for (const { table, name } of references)
    await sql`alter table ${sql.id(table)} drop constraint ${sql.id(name)}`.execute(transaction)
  await switchTriggers('disable')
  return async () => {
    await switchTriggers('enable')
    for (const { table, name, rule } of references)
      await sql`alter table ${sql.id(table)} add constraint ${sql.id(name)} ${sql.raw(rule)}`.execute(
        transaction,
      )
  }
}

async function insertRows(
  transaction: Db,
  tables: readonly Table[],
  { table, columns, rows }: Extract<BackupPart, { is: 'rows' }>,
): Promise<void> {
  const values = columns.map((name, index) => {
    const column = tables.find((one) => one.name === table)?.columns.find((one) => one.name === name)
    if (!column) throw damaged()
    return sql`(value ->> ${sql.lit(index)})::${sql.raw(column.type)}`
  })
  await sql`insert into ${sql.id(table)} (${sql.join(columns.map((name) => sql.id(name)))}) overriding system value
    select ${sql.join(values)} from json_array_elements(${JSON.stringify(rows)}::text::json)`.execute(
    transaction,
  )
}

async function requireEmpty(db: Db): Promise<void> {
  const { rows } = await sql`select from pg_tables where schemaname = 'public' limit 1`.execute(db)
  if (rows.length > 0) {
    throw new StartupError(
      'This database is not empty. Use a new database or data folder, on which Porthole has not been started.',
    )
  }
}

export interface RestoreTarget {
  db: Db
  files: FileStore
  /** Throws to refuse the backup before anything is written. */
  admit(head: BackupHead): Promise<unknown>
}

/** Fills an empty database, all or nothing, and brings an older release's data up to date. */
export async function restore(source: AsyncIterable<BackupPart>, target: RestoreTarget): Promise<Totals> {
  const parts = source[Symbol.asyncIterator]()
  const next = async (): Promise<BackupPart | undefined> => {
    const result = await parts.next()
    return result.done ? undefined : result.value
  }
  let part: BackupPart | undefined
  async function* fileBytes(): AsyncIterable<Buffer> {
    for (part = await next(); part?.is === 'bytes'; part = await next())
      yield Buffer.from(part.base64, 'base64')
  }

  async function load(transaction: Db): Promise<Totals> {
    const tables = await describeTables(transaction)
    const putRulesBack = await liftRules(transaction, tables)
    // Migrations add some rows of their own, which the backup has too.
    await sql`truncate ${sql.join(tables.map(({ name }) => sql.id(name)))}`.execute(transaction)
    const totals = { rows: 0, files: 0 }
    for (part = await next(); part?.is === 'rows'; part = await next()) {
      await insertRows(transaction, tables, part)
      totals.rows += part.rows.length
    }
    for (; part?.is === 'counter'; part = await next()) {
      const sequence = sql`pg_get_serial_sequence(quote_ident(${part.table}), ${part.column})`
      await sql`select setval(${sequence}, ${part.last}::text::bigint)`.execute(transaction)
    }
    for (; part?.is === 'file'; totals.files += 1) await target.files.write(part.key, fileBytes())
    // Reading past the end is what checks the file's checksum.
    if (part?.is !== 'end' || part.rows !== totals.rows || part.files !== totals.files || (await next()))
      throw damaged()
    await putRulesBack()
    return totals
  }

  try {
    const head = await next()
    if (head?.is !== 'porthole-backup') throw damaged()
    if (head.format > backupFormat)
      throw new StartupError(`Porthole ${head.version} made this backup, in a newer format. Upgrade.`)
    const migrations = await readMigrations(migrationsFolder)
    requireKnown(migrations, head.migrations)
    await target.admit(head)
    await requireEmpty(target.db)
    const ofBackup = migrations.filter(({ name }) => head.migrations.some((one) => one.name === name))
    const totals = await target.db.transaction().execute(async (transaction) => {
      await fixTextForms(transaction)
      await applyMigrations(transaction, ofBackup)
      const loaded = await load(transaction)
      await applyMigrations(transaction, migrations)
      return loaded
    })
    await sql`analyze (skip_locked)`.execute(target.db)
    return totals
  } finally {
    await parts.return?.()
  }
}

import { createHash } from 'node:crypto'
import { readdir, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { sql } from 'kysely'
import { StartupError } from '../startup-error.ts'
import type { Db } from './tables.ts'

export interface Migration {
  name: string
  checksum: string
  text: string
}

/** The folder's `.sql` files, in name order. */
export async function readMigrations(folder: string): Promise<Migration[]> {
  const names = (await readdir(folder)).filter((name) => name.endsWith('.sql')).sort()
  return Promise.all(
    names.map(async (name) => {
      const text = (await readFile(join(folder, name), 'utf8')).replaceAll('\r\n', '\n')
      return { name, text, checksum: createHash('sha256').update(text).digest('hex') }
    }),
  )
}

export async function appliedMigrations(db: Db): Promise<Omit<Migration, 'text'>[]> {
  return (await sql<Omit<Migration, 'text'>>`select * from migrations order by name`.execute(db)).rows
}

/** Throws unless each of `applied` is one of `migrations`, unchanged. */
export function requireKnown(
  migrations: readonly Migration[],
  applied: readonly Omit<Migration, 'text'>[],
): void {
  for (const { name, checksum } of applied) {
    const known = migrations.find((migration) => migration.name === name)
    if (!known)
      throw new StartupError(`A newer Porthole has used this database (migration ${name}). Upgrade.`)
    if (known.checksum !== checksum)
      throw new StartupError(`Migration ${name} differs from the one that this database ran.`)
  }
}

export async function applyMigrations(transaction: Db, migrations: readonly Migration[]): Promise<void> {
  await sql`select pg_advisory_xact_lock(hashtext('porthole migrations'))`.execute(transaction)
  await sql`create table if not exists migrations (name text primary key, checksum text not null)`.execute(
    transaction,
  )
  const applied = await appliedMigrations(transaction)
  requireKnown(migrations, applied)
  const lacking = migrations.filter(({ name }) => !applied.some((row) => row.name === name))
  for (const { name, checksum, text } of lacking) {
    await sql.raw(text).execute(transaction)
    await sql`insert into migrations values (${name}, ${checksum})`.execute(transaction)
  }
  if (lacking.length > 0) await sql`call limit_tables_to_sites()`.execute(transaction)
}

/** Applies the folder's migrations that the database lacks, all or none. */
export async function migrate(db: Db, folder: string): Promise<void> {
  const migrations = await readMigrations(folder)
  await db.transaction().execute((transaction) => applyMigrations(transaction, migrations))
}

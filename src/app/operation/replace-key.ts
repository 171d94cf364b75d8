import { sql } from 'kysely'
import { describeTables } from '#platform/db/catalog.ts'
import { readInBatches } from '#platform/db/read-in-batches.ts'
import type { Db } from '#platform/db/tables.ts'
import { sealedPattern, Secrets } from '#platform/secrets.ts'
import { StartupError } from '#platform/startup-error.ts'
import { checkOf, keyCheck } from '../secret-key.ts'

/** A process that went on with the old key would seal secrets that nothing can open. */
async function requireAlone(db: Db): Promise<void> {
  const { rows } = await sql`
    select from pg_stat_activity
    where datname = current_database() and application_name like 'porthole %'
      and application_name <> current_setting('application_name')`.execute(db)
  if (rows.length > 0) throw new StartupError('Another Porthole is using this database. Stop them all first.')
}

/**
 * Seals every secret again under a new key, all or none, and answers with how many there were. It searches
 * all text, since secrets also lie in settings, in jobs and within other secrets. Only the old key opens a
 * real one, so text that merely looks sealed stays as it is.
 */
export async function replaceKey(db: Db, oldKey: Buffer, newKey: Buffer): Promise<number> {
  const [from, to] = [new Secrets(oldKey), new Secrets(newKey)]
  let count = 0
  const reseal = (text: string): string =>
    text.replace(new RegExp(sealedPattern, 'g'), (sealed) => {
      try {
        const resealed = to.seal(reseal(from.open(sealed)))
        count += 1
        return resealed
      } catch {
        return sealed
      }
    })

  await db.transaction().execute(async (transaction) => {
    await requireAlone(transaction)
    // Keeps a process that starts meanwhile from reading the old key's check.
    await sql`lock table settings`.execute(transaction)
    for (const { name: table, columns } of await describeTables(transaction)) {
      for (const { name, type } of columns.filter((column) => /^(text|jsonb)/.test(column.type))) {
        const found = sql<{ place: string; text: string }>`
          select ctid::text as place, ${sql.id(name)}::text as text from ${sql.id(table)}
          where ${sql.id(name)}::text like '%v1.%' and ${sql.id(name)}::text ~ ${sql.lit(sealedPattern)}`
        for await (const batch of readInBatches(transaction, found)) {
          for (const { place, text } of batch) {
            const changed = reseal(text)
            if (changed === text) continue
            await sql`update ${sql.id(table)} set ${sql.id(name)} = ${changed}::text::${sql.raw(type)}
              where ctid = ${place}::text::tid`.execute(transaction)
          }
        }
      }
    }
    await keyCheck.write(transaction, checkOf(newKey))
  })
  return count
}

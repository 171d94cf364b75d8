import type * as z from 'zod'
import type { Db } from './db/tables.ts'

/** One value for the whole installation, kept in the database. */
export interface Setting<Value> {
  read(db: Db): Promise<Value>
  write(db: Db, value: Value): Promise<void>
  /** Writes it unless there is one. Of two processes that try at once, both get the same. */
  settle(db: Db, value: Value): Promise<Value>
}

export function defineSetting<Value>(
  name: string,
  schema: z.ZodType<Value>,
  fallback: Value,
): Setting<Value> {
  return {
    async read(db) {
      const row = await db.selectFrom('settings').select('value').where('name', '=', name).executeTakeFirst()
      return row ? schema.parse(row.value) : fallback
    },
    async write(db, value) {
      const stored = { value: JSON.stringify(value) }
      await db
        .insertInto('settings')
        .values({ name, ...stored })
        .onConflict((conflict) => conflict.column('name').doUpdateSet(stored))
        .execute()
    },
    async settle(db, value) {
      await db
        .insertInto('settings')
        .values({ name, value: JSON.stringify(value) })
        .onConflict((conflict) => conflict.doNothing())
        .execute()
      return this.read(db)
    },
  }
}

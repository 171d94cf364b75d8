import { sql, type Insertable, type RawBuilder, type Selectable } from 'kysely'
import type { Tables } from '#platform/db/tables.ts'
import type { Work } from '#platform/work.ts'

export type Table = keyof Tables
/** As a query would return it, so JSON columns hold values and not text. */
export type NewRow<Name extends Table> = Partial<Selectable<Tables[Name]>> & {
  [Column in keyof Insertable<Tables[Name]>]: unknown
}

const rowsPerStatement = 5000

function* recordsets(table: Table, rows: readonly object[]): Iterable<RawBuilder<unknown>> {
  for (let from = 0; from < rows.length; from += rowsPerStatement) {
    const json = JSON.stringify(rows.slice(from, from + rowsPerStatement))
    yield sql`json_populate_recordset(null::${sql.id(table)}, ${json}::text::json) given`
  }
}

/** Every row has the first one's columns. */
export async function insertRows<Name extends Table>(
  { db }: Work,
  table: Name,
  rows: readonly NewRow<Name>[],
): Promise<void> {
  const columns = sql.join(Object.keys(rows[0] ?? {}).map((column) => sql.id(column)))
  for (const given of recordsets(table, rows))
    await sql`insert into ${sql.id(table)} (${columns}) overriding system value select ${columns} from ${given}`.execute(
      db,
    )
}

export async function updateRows<Name extends Table>(
  { db }: Work,
  table: Name,
  rows: readonly (Partial<Selectable<Tables[Name]>> & { id: number })[],
  condition = sql`true`,
): Promise<void> {
  const columns = Object.keys(rows[0] ?? {}).filter((column) => column !== 'id')
  const changes = sql.join(columns.map((column) => sql`${sql.id(column)} = given.${sql.id(column)}`))
  for (const given of recordsets(table, rows))
    await sql`update ${sql.id(table)} own set ${changes} from ${given} where own.id = given.id and ${condition}`.execute(
      db,
    )
}

/** Ids come first, so that rows can point at each other before any is written. */
export async function withIds<Item extends object>(
  { db }: Work,
  table: Table,
  items: readonly Item[],
): Promise<(Item & { id: number })[]> {
  if (items.length === 0) return []
  const { rows } = await sql<{ id: number }>`select nextval(name)::integer as id
    from (select pg_get_serial_sequence(${table}, 'id')::regclass as name offset 0) sequence,
      generate_series(1, ${items.length}::integer) order by 1`.execute(db)
  return items.map((item, index) => ({ ...item, id: rows[index]?.id ?? 0 }))
}

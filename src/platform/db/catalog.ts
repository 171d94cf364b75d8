import { sql } from 'kysely'
import type { Db } from './tables.ts'

export interface Column {
  name: string
  /** As SQL writes it. */
  type: string
  isKey: boolean
  /** Whether the current role may read it. */
  isReadable: boolean
}

export interface Table {
  name: string
  /** Without those that the database computes. */
  columns: Column[]
}

/** The portal's tables as the database describes them, for work that must cover every one. */
export async function describeTables(db: Db): Promise<Table[]> {
  const { rows } = await sql<Table>`
    select relname::text as name, jsonb_agg(jsonb_build_object(
      'name', attname,
      'type', format_type(atttypid, atttypmod),
      'isKey', exists (select from pg_index where indrelid = c.oid and indisprimary and attnum = any(indkey)),
      'isReadable', has_column_privilege(c.oid, attnum, 'select')) order by attnum) as columns
    from pg_class c join pg_attribute on attrelid = c.oid and attnum > 0 and not attisdropped and attgenerated = ''
    where relkind = 'r' and relnamespace = 'public'::regnamespace and relname <> 'migrations'
    group by relname order by relname`.execute(db)
  return rows
}

export const hasColumn = (table: Table, name: string): boolean =>
  table.columns.some((column) => column.name === name)

import type { RowDataPacket } from 'mysql2/promise'
import type { WhmcsInput } from '../../whmcs-calls.ts'
import { t } from './messages.ts'
import { tables, type SourceTable } from './source-tables.ts'

export interface Source {
  has: (table: { name: string }) => boolean
  /** `rest` follows `from TABLE own`, and `only` narrows the columns. No rows where there is no such table. */
  read: <Row>(table: SourceTable<Row>, rest?: string, only?: (keyof Row)[]) => Promise<Row[]>
  close: () => void
}

const querySeconds = 300

/** Reads one snapshot, in a transaction that can change nothing. */
export async function openSource({ host, port, database, user, password, tls }: WhmcsInput): Promise<Source> {
  const { createConnection } = await import('mysql2/promise')
  const connection = await createConnection({
    ...{ host, port, database, user, password },
    ...(tls && { ssl: { verifyIdentity: true } }),
    charset: 'utf8mb4',
    dateStrings: true,
    flags: ['-LOCAL_FILES'],
    connectTimeout: 10_000,
  }).catch((cause: unknown) => {
    const reason = cause instanceof Error ? cause.message || ('code' in cause ? String(cause.code) : '') : ''
    throw new Error(t('unreachable', { host, port, reason }), { cause })
  })
  // A lost connection also fails the query that was using it.
  connection.on('error', () => undefined)
  const query = async (sql: string): Promise<RowDataPacket[]> =>
    (await connection.query<RowDataPacket[]>({ sql, timeout: querySeconds * 1000 }))[0]

  try {
    await query('start transaction with consistent snapshot, read only')
    const found = await query(`select lower(table_name) as owner, lower(column_name) as name
      from information_schema.columns where table_schema = database()`)
    const known = new Set(found.flatMap(({ owner, name }) => [String(owner), `${owner}.${name}`]))
    const missing = Object.values(tables).flatMap(({ name, needs }) =>
      needs.length > 0 && !known.has(name)
        ? [name]
        : needs.map((column) => `${name}.${column}`).filter((one) => !known.has(one)),
    )
    if (missing.length > 0) throw new Error(t('notWhmcs', { missing: missing.join(', ') }))
    return {
      has: ({ name }) => known.has(name),
      async read({ name, schema, columns }, rest = '', only) {
        if (!known.has(name)) return []
        const wanted = columns.filter(
          (column) => known.has(`${name}.${column}`) && (only?.some((one) => one === column) ?? true),
        )
        const rows = await query(
          `select ${wanted.map((column) => `own.\`${column}\``).join()} from ${name} own ${rest}`,
        )
        return rows.map((row) => schema.parse(row))
      },
      close: () => connection.destroy(),
    }
  } catch (error) {
    connection.destroy()
    throw error
  }
}

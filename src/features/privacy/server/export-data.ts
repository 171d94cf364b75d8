import { sql } from 'kysely'
import { describeTables, hasColumn, type Column, type Table } from '#platform/db/catalog.ts'
import type { Download } from '#platform/http/transfer-files.ts'
import { runWork, type Transact } from '#platform/work.ts'

const pageRows = 2000
/** Machines' measurements and the portal's own bookkeeping, which say nothing about a person. */
const leftOut = [
  'idempotency_keys',
  'console_tickets',
  'site_traffic',
  'site_scaling',
  'site_disk_days',
  'server_samples',
]

const isShown = ({ name, type, isReadable }: Column): boolean =>
  isReadable && type !== 'bytea' && !/^sealed_|^fault$|_hash$|file_key$/.test(name)

/** Row-level security picks the rows, so the file holds nothing that is only for staff. */
async function* tableText(
  transact: Transact,
  { name, columns }: Table,
  staffIds: number[],
): AsyncIterable<string> {
  // Their entries hold their reasons and addresses.
  const only = name === 'audit_log' ? sql`where coalesce(user_id, 0) <> all(${staffIds}::integer[])` : sql``
  const shown = sql.join(columns.filter(isShown).map((column) => sql.id(column.name)))
  const keys = columns
    .filter((column) => column.isKey && column.isReadable)
    .map((column) => sql.id(column.name))
  const order = keys.length > 0 ? sql.join(keys) : sql`client_id`
  for (let offset = 0; ; offset += pageRows) {
    const { rows } = await transact(({ db }) =>
      sql<{ text: string }>`select to_json(item)::text as text from (
        select ${shown} from ${sql.id(name)} ${only} order by ${order} limit ${pageRows} offset ${offset}) item`.execute(
        db,
      ),
    )
    if (rows.length > 0)
      yield `${offset === 0 ? `,\n${JSON.stringify(name)}: [` : ','}\n${rows.map(({ text }) => text).join(',\n')}`
    if (rows.length === pageRows) continue
    if (offset + rows.length > 0) yield '\n]'
    return
  }
}

export function exportOf(clientId: number): Download {
  return {
    name: `account-${clientId}.json`,
    async *open({ platform }) {
      const cause = { source: 'export', userId: null, ip: null }
      const transact: Transact = (action) =>
        runWork(platform, { scope: { clientId, userId: null }, cause, readOnly: true }, action)
      const staff = await platform.database.db
        .selectFrom('users')
        .select('id')
        .where('is_staff', '=', true)
        .execute()
      yield `{"exported_at": "${platform.clock.now().toISOString()}"`
      for (const table of await transact(({ db }) => describeTables(db))) {
        const isOwn = hasColumn(table, 'client_id') || ['clients', 'users'].includes(table.name)
        if (isOwn && !leftOut.includes(table.name) && table.columns.some(isShown))
          yield* tableText(
            transact,
            table,
            staff.map(({ id }) => id),
          )
      }
      yield '}\n'
    },
  }
}

import { sql, type Selectable, type SelectQueryBuilder, type Updateable } from 'kysely'
import type { Db, Tables } from '#platform/db/tables.ts'
import type { Work } from '#platform/work.ts'
import { conflict } from '#shared/api/errors.ts'

export type HostRow = Selectable<Tables['hosts']> & { location: string; site_count: number }

export function selectHosts(db: Db): SelectQueryBuilder<Tables, 'hosts', HostRow> {
  return db
    .selectFrom('hosts')
    .selectAll()
    .select([
      sql<string>`(select location from locations where id = hosts.location_id)`.as('location'),
      sql<number>`(select count(*) from sites where host_id = hosts.id and removed_at is null)`.as(
        'site_count',
      ),
    ])
}

export async function updateHost(
  { db }: Work,
  id: number,
  changes: Updateable<Tables['hosts']>,
): Promise<void> {
  if (Object.keys(changes).length > 0)
    await db.updateTable('hosts').set(changes).where('id', '=', id).execute()
}

export async function removeHost({ db }: Work, id: number): Promise<void> {
  await db.selectFrom('hosts').select('id').where('id', '=', id).forUpdate().execute()
  const site = await db.selectFrom('sites').select('id').where('host_id', '=', id).limit(1).executeTakeFirst()
  if (site)
    throw conflict(
      'host_in_use',
      'Sites, live or deleted, are recorded on this host. Keep it closed instead.',
    )
  // A move names its new host, and the clearing away of the old copy its old one.
  const { rows } = await sql`
    select from jobs where failed_at is null and input ->> 'hostId' = ${String(id)} union all
    select from tasks where status in ('pending', 'running') and input -> 'place' ->> 'host_id' = ${String(id)}`.execute(
    db,
  )
  if (rows.length > 0)
    throw conflict(
      'host_in_use',
      'A move still needs this host. Old copies of sites are cleared two days after it.',
    )
  await db.deleteFrom('hosts').where('id', '=', id).execute()
}

import { sql, type Selectable, type SelectQueryBuilder } from 'kysely'
import type { Tables } from '#platform/db/tables.ts'
import type { Work } from '#platform/work.ts'
import { conflict } from '#shared/api/errors.ts'
import { unlimitedUses, type Datashare } from '../contract.ts'

type DatashareRow = Selectable<Tables['datashares']> & { owner_name: string }

export function selectDatashares(work: Work): SelectQueryBuilder<Tables, 'datashares', DatashareRow> {
  const ownerName = sql<string>`(select name from clients where id = datashares.client_id)`
  return work.db.selectFrom('datashares').selectAll().select(ownerName.as('owner_name'))
}

function isExpired(row: DatashareRow, now: Date): boolean {
  return row.expires_at !== null && row.expires_at <= now
}

export function presentDatashare(row: DatashareRow, now: Date): Datashare {
  return {
    id: row.id,
    uuid: row.uuid,
    type: row.type,
    details: row.details,
    uses: row.max_uses === null ? unlimitedUses : row.uses,
    max_uses: row.max_uses ?? unlimitedUses,
    expiration_date: row.expires_at?.toISOString() ?? null,
    share_date: row.created_at.toISOString(),
    owner: { id: row.client_id, name: row.owner_name },
    is_viewable: row.sealed_secret !== null && !isExpired(row, now),
  }
}

export async function findDatashare(work: Work, id: number | null): Promise<Datashare | null> {
  const row = id === null ? undefined : await selectDatashares(work).where('id', '=', id).executeTakeFirst()
  return row ? presentDatashare(row, work.now) : null
}

export async function retrieveSecret(work: Work, id: number): Promise<Datashare & { secret: string }> {
  const row = await selectDatashares(work).where('id', '=', id).forUpdate().executeTakeFirstOrThrow()
  if (isExpired(row, work.now)) throw conflict('datashare_expired', 'This shared password has expired.')
  if (row.sealed_secret === null)
    throw conflict('datashare_used_up', 'This shared password has no views left.')

  const uses = row.uses + 1
  const changes = { uses, sealed_secret: uses === row.max_uses ? null : row.sealed_secret }
  await work.db.updateTable('datashares').set(changes).where('id', '=', id).execute()
  return {
    ...presentDatashare({ ...row, ...changes }, work.now),
    secret: work.secrets.open(row.sealed_secret),
  }
}

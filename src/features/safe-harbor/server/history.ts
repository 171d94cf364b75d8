import { sql } from 'kysely'
import { paginate } from '#platform/db/paginate.ts'
import type { Call } from '#platform/http/route.ts'
import { publish } from '#platform/live.ts'
import type { Work } from '#platform/work.ts'
import type { Output } from '#shared/api/endpoint.ts'
import type { EventType, listHistory } from '../contract.ts'

/** For a query that has joined `sites`. */
export const siteName = sql<{ id: number; nickname: string }>`
  case when sites.id is not null then json_build_object('id', sites.id, 'nickname', sites.nickname) end`.as(
  'site',
)

export function announceChange(work: Work, clientId: number): Promise<void> {
  return publish(work, clientId, 'services', { topic: 'changed', feature: 'safe-harbor' })
}

/** `place` is a service, or a site with its `service_id`. */
export async function record(
  work: Work,
  place: { id: number; client_id: number; service_id?: number },
  type: EventType,
  subject = '',
  detail = '',
): Promise<void> {
  const { id, client_id, service_id } = place
  const where = service_id ? { service_id, site_id: id } : { service_id: id }
  await work.db
    .insertInto('safe_harbor_events')
    .values({ client_id, ...where, type, subject, detail, created_at: work.now })
    .execute()
  await announceChange(work, client_id)
}

export function pageOfHistory({
  work,
  params,
  query,
}: Call<typeof listHistory>): Promise<Output<typeof listHistory>> {
  return paginate(
    work.db
      .selectFrom('safe_harbor_events as event')
      .leftJoin('sites', 'sites.id', 'site_id')
      .selectAll('event')
      .select(siteName)
      .where('event.service_id', '=', params.id),
    query,
    { fields: { id: 'event.id', type: 'event.type' }, sortBy: 'id', sortOrder: 'DESC' },
    (row) => ({ ...row, date: row.created_at.toISOString() }),
  )
}

import { sql, type Selectable } from 'kysely'
import { lockService } from '#features/services/server/index.ts'
import { applySites } from '#features/sites/server/index.ts'
import { paginate } from '#platform/db/paginate.ts'
import type { Tables } from '#platform/db/tables.ts'
import { route, type Route } from '#platform/http/route.ts'
import { notFound } from '#shared/api/errors.ts'
import * as api from '../contract.ts'
import { requireEnrolled } from './covered-sites.ts'
import { record } from './history.ts'
import { t } from './messages.ts'
import { readAddresses, requireRoom } from './read-addresses.ts'

function presentEntry(row: Selectable<Tables['blacklist_entries']>): api.BlacklistEntry {
  return { ...row, date: row.created_at.toISOString() }
}

export const blacklistRoutes: Route[] = [
  route(api.listBlacklist, ({ work, params, query }) =>
    paginate(
      work.db.selectFrom('blacklist_entries').selectAll().where('service_id', '=', params.id),
      query,
      { fields: { id: 'id', address: 'address' }, sortBy: 'id', sortOrder: 'DESC' },
      presentEntry,
    ),
  ),
  route(api.addToBlacklist, async ({ work, params: { id }, body, note }) => {
    const { client_id } = await lockService(work, id)
    await requireEnrolled(work, id)
    const common = { client_id, service_id: id, note: body.note, created_at: work.now }
    const added = await work.db
      .insertInto('blacklist_entries')
      .values(readAddresses(body.address).map((entry) => ({ ...entry, ...common })))
      .onConflict((conflict) => conflict.doNothing())
      .returningAll()
      .execute()
    const { total } = await work.db
      .selectFrom('blacklist_entries')
      .select(sql<number>`sum(cardinality(networks))`.as('total'))
      .where('service_id', '=', id)
      .executeTakeFirstOrThrow()
    requireRoom(total)
    const [first] = added
    if (first) {
      const subject =
        added.length > 1 ? t('more', { first: first.address, count: added.length - 1 }) : first.address
      await record(work, { id, client_id }, 'blocked', subject, body.note)
      await applySites(work, { serviceId: id })
      note({ address: subject })
    }
    return { entries: added.map(presentEntry) }
  }),
  route(api.removeFromBlacklist, async ({ work, params: { id, entryId }, note }) => {
    const entry = await work.db
      .deleteFrom('blacklist_entries')
      .where((row) => row.and({ id: entryId, service_id: id }))
      .returning(['address', 'client_id'])
      .executeTakeFirst()
    if (!entry) throw notFound('entry')
    await record(work, { id, client_id: entry.client_id }, 'unblocked', entry.address)
    await applySites(work, { serviceId: id })
    note({ address: entry.address })
    return null
  }),
]

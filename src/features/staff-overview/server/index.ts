import { sql, type RawBuilder } from 'kysely'
import { isClosed } from '#features/maintenance/server/index.ts'
import type { ServerFeature } from '#platform/feature.ts'
import { route } from '#platform/http/route.ts'
import { allows } from '#shared/access.ts'
import { getOverview, queueKinds } from '../contract.ts'
import { queues } from './queues.ts'

export const staffOverview: ServerFeature = {
  routes: [
    route(getOverview, async ({ work, actor }) => {
      const { db, now } = work
      const count = async (from: RawBuilder<unknown> | Promise<number>): Promise<number> => {
        if (from instanceof Promise) return from
        const { rows } = await sql<{ count: number }>`select count(*)::int from ${from}`.execute(db)
        return rows[0]?.count ?? 0
      }
      const waiting = []
      for (const kind of queueKinds) {
        const { access, path, rows } = queues[kind]
        if (allows(access, actor)) waiting.push({ kind, path, count: await count(rows(work)) })
      }
      return {
        queues: waiting,
        is_closed: await isClosed(db),
        customers: await count(sql`clients`),
        new_customers: await count(sql`clients where created_at > ${now}::timestamptz - interval '30 days'`),
        active_services: await count(sql`services where status = 'active'`),
        suspended_services: await count(sql`services where status = 'suspended'`),
      }
    }),
  ],
}

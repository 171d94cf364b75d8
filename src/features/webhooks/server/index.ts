import { randomBytes } from 'node:crypto'
import { sql } from 'kysely'
import { paginate } from '#platform/db/paginate.ts'
import type { ServerFeature } from '#platform/feature.ts'
import { route } from '#platform/http/route.ts'
import { conflict, notFound } from '#shared/api/errors.ts'
import * as calls from '../contract.ts'
import { deliverJob, forgetDeliveries, queueEvent, secretPrefix } from './deliver.ts'
import { forwardEvents } from './events.ts'

/** An address's path or query may hold the receiver's own secret. */
const forAudit = ({
  url,
  events,
}: Pick<calls.Webhook, 'url' | 'events'>): { host: string; events: string[] } => ({
  host: new URL(url).host,
  events,
})
const absent = (): Error => notFound('webhook')

export const webhooks: ServerFeature = {
  routes: [
    route(calls.listWebhooks, ({ work }) =>
      work.db.selectFrom('webhooks').selectAll().orderBy('id').execute(),
    ),
    route(calls.addWebhook, async ({ work: { db, secrets }, body, note }) => {
      if ((await db.selectFrom('webhooks').select('id').execute()).length >= calls.mostWebhooks)
        throw conflict('too_many_webhooks', `There can be ${calls.mostWebhooks} webhooks. Delete one first.`)
      const secret = secretPrefix + randomBytes(32).toString('base64')
      note(forAudit(body))
      const values = { ...body, sealed_secret: secrets.seal(secret) }
      return {
        ...(await db.insertInto('webhooks').values(values).returningAll().executeTakeFirstOrThrow()),
        secret,
      }
    }),
    route(calls.editWebhook, ({ work: { db }, params, body, note }) => {
      note({ ...forAudit(body), is_enabled: body.is_enabled })
      return db
        .updateTable('webhooks')
        .set(body)
        .where('id', '=', params.id)
        .returningAll()
        .executeTakeFirstOrThrow(absent)
    }),
    route(calls.removeWebhook, async ({ work: { db }, params }) => {
      await db
        .deleteFrom('webhooks')
        .where('id', '=', params.id)
        .returning('id')
        .executeTakeFirstOrThrow(absent)
      return null
    }),
    route(calls.pingWebhook, async ({ work, params }) => {
      if ((await queueEvent(work, sql`id = ${params.id}`, 'ping', {})) === 0) throw absent()
      return null
    }),
    route(calls.listDeliveries, ({ work, query }) => {
      const select = work.db
        .selectFrom('webhook_deliveries as delivery')
        .innerJoin('webhooks', 'webhooks.id', 'webhook_id')
        .selectAll('delivery')
        .select('url')
      const fields = {
        id: 'delivery.id',
        created_at: 'created_at',
        webhook_id: 'webhook_id',
        status: 'status',
      }
      return paginate(select, query, { fields, sortBy: 'created_at', sortOrder: 'DESC' }, (row) => ({
        ...row,
        created_at: row.created_at.toISOString(),
        tried_at: row.tried_at?.toISOString() ?? null,
      }))
    }),
    route(calls.resendDelivery, async ({ work, params: { id } }) => {
      const { status } = await work.db
        .selectFrom('webhook_deliveries')
        .select('status')
        .where('id', '=', id)
        .forUpdate()
        .executeTakeFirstOrThrow(() => notFound('event'))
      if (status === 'pending') throw conflict('still_trying', 'This event is still being tried.')
      await work.db
        .updateTable('webhook_deliveries')
        .set({ status: 'pending', attempts: 0 })
        .where('id', '=', id)
        .execute()
      await deliverJob.enqueue(work, { id })
      return null
    }),
  ],
  jobs: [deliverJob, forgetDeliveries],
  reactions: forwardEvents,
}

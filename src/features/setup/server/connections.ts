import { sql } from 'kysely'
import * as z from 'zod'
import type { Db } from '#platform/db/tables.ts'
import { route, type Route } from '#platform/http/route.ts'
import { hurryMail } from '#platform/mail/outbox.ts'
import type { Platform } from '#platform/platform.ts'
import {
  connectionsChannel,
  type ConnectionKind,
  type ConnectionSettings,
} from '#platform/ports/connections.ts'
import type { Secrets } from '#platform/secrets.ts'
import type { Work } from '#platform/work.ts'
import { ApiError, conflict } from '#shared/api/errors.ts'
import { reasonOf } from '#shared/findings.ts'
import * as api from '../contract.ts'
import { t } from './messages.ts'

const storedSchema = z.object(api.settingsSchemas).partial()

export async function readConnections(db: Db, secrets: Secrets): Promise<Partial<ConnectionSettings>> {
  const rows = await db.selectFrom('connections').selectAll().execute()
  return storedSchema.parse(
    Object.fromEntries(rows.map((row) => [row.kind, JSON.parse(secrets.open(row.sealed_settings))])),
  )
}

export async function connectionStates({
  database,
  secrets,
  ports: { connections },
}: Platform): Promise<Record<ConnectionKind, api.ConnectionState>> {
  const { mail, stripe, paypal } = await readConnections(database.db, secrets)
  function state(kind: ConnectionKind, summary: string | undefined): api.ConnectionState {
    const fixed = connections ? connections.fixedBy(kind) : 'sandbox'
    if (fixed) return { source: fixed, summary: null }
    return summary ? { source: 'stored', summary } : { source: null, summary: null }
  }
  return {
    mail: state('mail', mail && `${mail.host}:${mail.port}`),
    stripe: state('stripe', stripe && `${stripe.publishable_key.slice(0, 16)}…`),
    paypal: state('paypal', paypal && `${paypal.environment} ${paypal.client_id.slice(0, 8)}…`),
  }
}

async function announce({ db }: Work): Promise<null> {
  await sql`select pg_notify(${connectionsChannel}, '')`.execute(db)
  return null
}

/** Other processes hear of it a moment later. This one must not answer before it has. */
async function finish({ ports }: Platform): Promise<null> {
  await ports.connections?.refresh()
  return null
}

function saving(
  kind: ConnectionKind,
  endpoint: typeof api.connectMail | typeof api.connectStripe | typeof api.connectPaypal,
): Route {
  return route(endpoint, {
    async prepare({ platform: { ports }, body }) {
      if (!ports.connections) throw conflict('demo', t('demo'))
      if (ports.connections.fixedBy(kind)) throw conflict('set_by_environment', t('fixed'))
      const settings = storedSchema.parse({ [kind]: body })
      if (!body.skip_test) {
        await ports.connections.verify(settings).catch((error: unknown) => {
          throw new ApiError(422, 'connection_failed', t('notSaved', { reason: reasonOf(error) }))
        })
      }
      return settings[kind]
    },
    async handle({ work }, settings) {
      const values = { sealed_settings: work.secrets.seal(JSON.stringify(settings)), saved_at: work.now }
      await work.db
        .insertInto('connections')
        .values({ kind, ...values })
        .onConflict((existing) => existing.column('kind').doUpdateSet(values))
        .execute()
      if (kind === 'mail') await hurryMail(work)
      return announce(work)
    },
    finish,
  })
}

export const connectionRoutes = [
  saving('mail', api.connectMail),
  saving('stripe', api.connectStripe),
  saving('paypal', api.connectPaypal),
  route(api.disconnect, {
    prepare: () => Promise.resolve(),
    async handle({ work, query, note }) {
      await work.db.deleteFrom('connections').where('kind', '=', query.kind).execute()
      note(query)
      return announce(work)
    },
    finish,
  }),
]

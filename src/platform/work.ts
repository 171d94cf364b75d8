import { sql } from 'kysely'
import type { Language } from '#shared/language.ts'
import { isStalePlan } from './db/database.ts'
import type { Db } from './db/tables.ts'
import type { Reaction } from './events.ts'
import type { Platform } from './platform.ts'
import type { Secrets } from './secrets.ts'

/** Who or what is behind a change, for the audit log. */
export interface Cause {
  /** `request:<id>` or `job:<name>`. */
  source: string
  userId: number | null
  ip: string | null
  /** What a request asked for with `Accept-Language`. */
  language?: Language | undefined
}

/** `system` sees every row. Anything else sees one account's rows or none, and with `siteIds` only those sites'. */
export type Scope =
  'system' | { clientId: number | null; userId: number | null; siteIds?: readonly number[] | null }

/** One transaction. It has no ports, because nothing may wait on the network while it holds locks. */
export interface Work {
  db: Db
  /** The same instant throughout. */
  now: Date
  scope: Scope
  cause: Cause
  secrets: Secrets
  reactions: readonly Reaction[]
  publicUrl: string
}

export type Transact = <Result>(action: (work: Work) => Promise<Result>) => Promise<Result>

export interface WorkOptions {
  scope: Scope
  cause: Cause
  readOnly?: boolean
}

const tenantRole = 'porthole_tenant'

/** The ids are numbers, and are written into the text so that it travels together with the transaction's start. */
async function enterScope(db: Db, { clientId, userId, siteIds }: Exclude<Scope, 'system'>): Promise<void> {
  const settings = {
    role: tenantRole,
    'porthole.client_id': clientId === null ? '' : clientId.toFixed(),
    'porthole.site_ids': siteIds ? `{${siteIds.map((id) => id.toFixed()).join()}}` : '',
    'porthole.user_id': userId === null ? '' : userId.toFixed(),
  }
  const statements = Object.entries(settings).map(([name, value]) => `set local ${name} = '${value}'`)
  await sql.raw(statements.join('; ')).execute(db)
}

export function runWork<Result>(
  platform: Platform,
  { scope, cause, readOnly = false }: WorkOptions,
  action: (work: Work) => Promise<Result>,
): Promise<Result> {
  const { secrets, reactions, publicUrl } = platform
  const transaction = platform.database.db.transaction().setAccessMode(readOnly ? 'read only' : 'read write')
  const run = (): Promise<Result> =>
    transaction.execute(async (db) => {
      if (scope !== 'system') await enterScope(db, scope)
      return action({ db, now: platform.clock.now(), scope, cause, secrets, reactions, publicUrl })
    })
  return run().catch((error: unknown) => {
    if (isStalePlan(error)) return run()
    throw error
  })
}

/** Transactions for work that no request is behind. */
export function systemWork(platform: Platform, source: string): Transact {
  return (action) => runWork(platform, { scope: 'system', cause: { source, userId: null, ip: null } }, action)
}

/**
 * Lifts row-level security for a part of a request's transaction that has to see across accounts,
 * such as signing in or counting the sites on a host. Await it before running anything else.
 */
export async function asSystem<Result>(work: Work, action: (work: Work) => Promise<Result>): Promise<Result> {
  if (work.scope === 'system') return action(work)
  const restore = (): Promise<unknown> => sql`select set_config('role', ${tenantRole}, true)`.execute(work.db)
  await sql`set local role none`.execute(work.db)
  const result = await action({ ...work, scope: 'system' }).catch(async (error: unknown) => {
    // After an SQL error the transaction refuses everything, this too, and can only roll back.
    await restore().catch(() => undefined)
    throw error
  })
  await restore()
  return result
}

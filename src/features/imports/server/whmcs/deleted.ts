import { sql } from 'kysely'
import { removeMember } from '#features/accounts/server/index.ts'
import type { Work } from '#platform/work.ts'
import { dateOf } from '#shared/calendar.ts'
import { t } from './messages.ts'
import type { Source } from './source.ts'
import { tables } from './source-tables.ts'
import type { Kind, Tally } from './tally.ts'

/** The rows that WHMCS still has. `userid` is given for the kinds that it can hand to another client. */
type Remaining = [Kind, { id: number; userid?: number }[]][]

export async function readRemaining({ read }: Source): Promise<Remaining> {
  const methods = await read(tables.methods, '', ['id', 'deleted_at'])
  const contacts = await read(tables.contacts, '', ['id'])
  const ids = (rows: { id: number }[]): { id: number }[] => rows.map(({ id }) => ({ id }))
  const owned = (rows: { id: number; userid: number }[]): { id: number; userid: number }[] =>
    rows.map(({ id, userid }) => ({ id, userid }))
  return [
    ['clients', ids(await read(tables.clients, '', ['id']))],
    ['users', ids(await read(tables.links, '', ['id']))],
    ['subaccounts', ids(contacts)],
    ['services', owned(await read(tables.services, '', ['id', 'userid']))],
    ['addons', ids(await read(tables.addons, '', ['id']))],
    ['domains', owned(await read(tables.domains, '', ['id', 'userid']))],
    ['invoices', owned(await read(tables.invoices, '', ['id', 'userid']))],
    ['methods', ids(methods.filter(({ deleted_at }) => !deleted_at))],
  ]
}

interface Astray {
  source_id: number
  local_id: number
  account_id: number
  is_deleted: boolean
}

async function findAstray({ db }: Work, [kind, remaining]: Remaining[number]): Promise<Astray[]> {
  const { rows } = await sql<Astray>`
    select own.source_id, own.local_id, own.account_id, kept.id is null as is_deleted
    from whmcs_rows own join clients on clients.id = own.account_id and is_moving_in
    left join json_to_recordset(${JSON.stringify(remaining)}::text::json) kept (id integer, userid integer)
      on kept.id = own.source_id
    left join whmcs_rows holder on holder.kind = 'clients' and holder.source_id = kept.userid
    where own.kind = ${kind} and (kept.id is null or holder.local_id <> own.account_id)
    order by 1`.execute(db)
  return rows
}

async function endServices({ db, now }: Work, ids: number[]): Promise<void> {
  await sql`update services set status = 'cancelled', suspension_reason = null, suspended_on = null,
    ended_on = ${dateOf(now)} where id = any(${ids}::integer[]) and status <> 'cancelled'`.execute(db)
  await sql`update domains set status = 'lapsed', is_locked = false
    where service_id = any(${ids}::integer[]) and status = 'active'`.execute(db)
}

/** The gateway is not told: that was WHMCS's part. */
async function removeMethods({ db, now }: Work, gone: Astray[]): Promise<void> {
  await sql`update payment_methods set removed_at = ${now}, is_primary = false
    where id = any(${gone.map(({ local_id }) => local_id)}::integer[]) and removed_at is null`.execute(db)
  await sql`update payment_methods set is_primary = true where id in (
    select min(id) from payment_methods
    where client_id = any(${gone.map(({ account_id }) => account_id)}::integer[]) and removed_at is null
    group by client_id, kind having not bool_or(is_primary))`.execute(db)
}

/** Answers whether the person has lost their place, which an owner never does. */
async function unseat(work: Work, { account_id, local_id }: Astray): Promise<boolean> {
  const member = { client_id: account_id, user_id: local_id }
  const seat = await work.db
    .selectFrom('memberships')
    .select('is_owner')
    .where((where) => where.and(member))
    .executeTakeFirst()
  if (seat && !seat.is_owner) await removeMember(work, member)
  return !seat?.is_owner
}

/** What an earlier run brought and WHMCS has deleted since must not be billed or charged after the cut-over. */
export async function retireDeleted(work: Work, remaining: Remaining, tally: Tally): Promise<void> {
  for (const ofKind of remaining) {
    const [kind] = ofKind
    const astray = await findAstray(work, ofKind)
    const gone = astray.filter(({ is_deleted }) => is_deleted)
    if (kind === 'methods') await removeMethods(work, gone)
    if (kind === 'services' || kind === 'addons' || kind === 'domains')
      await endServices(
        work,
        gone.map(({ local_id }) => local_id),
      )
    if (kind === 'invoices')
      await sql`insert into whmcs_unchased select id, client_id from invoices
        where id = any(${astray.map(({ local_id }) => local_id)}::integer[]) on conflict do nothing`.execute(
        work.db,
      )
    for (const row of astray) {
      const isLogin = kind === 'users' || kind === 'subaccounts'
      const hasEnded = isLogin ? await unseat(work, row) : kind !== 'clients'
      const fate = kind === 'invoices' ? 'deletedInvoice' : hasEnded ? 'deletedEnded' : 'deleted'
      tally.change(kind, row.source_id, t(row.is_deleted ? fate : 'moved'))
    }
  }
}

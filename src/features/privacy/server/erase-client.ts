import { sql, type RawBuilder } from 'kysely'
import { announceAccessChange } from '#features/accounts/server/index.ts'
import { lockAccount } from '#features/ledger/server/index.ts'
import { removeMethod } from '#features/payments/server/index.ts'
import { describeTables, hasColumn, type Table } from '#platform/db/catalog.ts'
import { removeFileJob } from '#platform/files.ts'
import type { Work } from '#platform/work.ts'
import { conflict } from '#shared/api/errors.ts'
import { obstacleText } from '../obstacles.ts'
import { readErasure } from './read-erasure.ts'
import { tablesKept } from './tables-kept.ts'

/** In one statement, so that the order of the references among them does not matter. */
async function deleteFrom({ db }: Work, tables: readonly Table[], rows: RawBuilder<unknown>): Promise<void> {
  const deletes = tables.map(
    ({ name }) => sql`${sql.id(`gone_${name}`)} as (delete from ${sql.id(name)} where ${rows})`,
  )
  await sql`with ${sql.join(deletes)} select`.execute(db)
}

async function removeFiles(work: Work, tables: readonly Table[], clientId: number): Promise<void> {
  for (const table of tables) {
    for (const { name } of table.columns.filter((column) => column.name.endsWith('file_key'))) {
      const { rows } = await sql<{ key: string }>`select ${sql.id(name)} as key from ${sql.id(table.name)}
        where client_id = ${clientId} and ${sql.id(name)} is not null`.execute(work.db)
      for (const row of rows) await removeFileJob.enqueue(work, row)
    }
  }
}

/** Those who belong to another account too keep their login. */
async function usersOnlyIn({ db }: Work, clientId: number): Promise<number[]> {
  const places = sql`select client_id, user_id from memberships union all select client_id, user_id from invitations`
  const { rows } = await sql<{ id: number }>`
    select id from users where not is_staff
      and id in (select user_id from (${places}) place where client_id = ${clientId})
      and id not in (select user_id from (${places}) place where client_id <> ${clientId})`.execute(db)
  return rows.map(({ id }) => id)
}

async function eraseUsers(work: Work, tables: readonly Table[], ids: number[]): Promise<void> {
  const logins = tables.filter((table) => hasColumn(table, 'user_id') && !hasColumn(table, 'client_id'))
  await deleteFrom(work, logins, sql`user_id = any(${ids}::integer[])`)
  await sql`delete from outbox where sent_at is not null
    and recipient in (select email from users where id = any(${ids}::integer[]))`.execute(work.db)
  await sql`update audit_log set ip = null, details = '{}'
    where client_id is null and user_id = any(${ids}::integer[])`.execute(work.db)
  await sql`update users set email = 'erased-' || id || '@erased.invalid', password_hash = '', first_name = '',
    last_name = '', cell = '', country_code = '', two_factor_provider = null, sealed_totp_secret = null,
    time_zone = null, status = 'disabled' where id = any(${ids}::integer[])`.execute(work.db)
}

export async function erase(work: Work, clientId: number): Promise<void> {
  const { db, now } = work
  if ((await readErasure(work, clientId)).erased_at) return
  // An import follows an erased account no longer.
  await db.updateTable('clients').set({ is_moving_in: false }).where('id', '=', clientId).execute()
  await lockAccount(work, clientId)
  const { obstacles } = await readErasure(work, clientId)
  if (obstacles.length > 0)
    throw conflict('cannot_erase', obstacles.map((one) => obstacleText(one)).join(' '))

  const methods = db.selectFrom('payment_methods').select('id').where('client_id', '=', clientId)
  for (const { id } of await methods.where('removed_at', 'is', null).execute())
    await removeMethod(work, clientId, id)
  await announceAccessChange(work, clientId)
  const userIds = await usersOnlyIn(work, clientId)

  // The daily backup run has the hosts delete what has expired.
  await sql`update site_backups set expires_at = ${now} where client_id = ${clientId}`.execute(db)
  await sql`update sites set temp_domain = key || '.erased.invalid' where client_id = ${clientId}`.execute(db)
  for (const [table, blanks] of Object.entries(tablesKept)) {
    const changes = Object.entries(blanks).map(
      ([column, value]) => sql`${sql.id(column)} = ${sql.lit(value)}`,
    )
    if (changes.length > 0)
      await sql`update ${sql.id(table)} set ${sql.join(changes)} where client_id = ${clientId}`.execute(db)
  }
  const tables = await describeTables(db)
  const erased = tables.filter((table) => hasColumn(table, 'client_id') && !(table.name in tablesKept))
  await removeFiles(work, erased, clientId)
  await deleteFrom(work, erased, sql`client_id = ${clientId}`)
  await eraseUsers(work, tables, userIds)
  await sql`update users set default_client_id = (select min(client_id) from memberships where user_id = users.id)
    where default_client_id = ${clientId}`.execute(db)
  await sql`update clients set name = 'Erased account ' || id, erased_at = ${now}, sealed_pin = null,
    self_classification = '', agency_relation = '', marketing_emails = false, affiliate_level = null
    where id = ${clientId}`.execute(db)
}

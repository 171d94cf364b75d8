import type { Selectable } from 'kysely'
import { paginate } from '#platform/db/paginate.ts'
import type { Tables } from '#platform/db/tables.ts'
import type { Call } from '#platform/http/route.ts'
import { asSystem, type Work } from '#platform/work.ts'
import type { Page } from '#shared/api/endpoint.ts'
import { conflict, notFound } from '#shared/api/errors.ts'
import { reverseName } from '#shared/ip-address.ts'
import type { listAddresses, ReverseRecord } from '../contract.ts'
import { reverseZoneChanged } from './publish-reverse-zone.ts'

const present = (row: Selectable<Tables['ip_addresses']>): ReverseRecord => ({ ...row, type: 'PTR' })

export function pageOfAddresses(
  { work, actor, query }: Call<typeof listAddresses>,
  which: 'all' | 'named' | 'unnamed',
): Promise<Page<ReverseRecord>> {
  const all = work.db.selectFrom('ip_addresses').selectAll().where('client_id', '=', actor.clientId)
  const select = which === 'all' ? all : all.where('target', which === 'named' ? 'is not' : 'is', null)
  return paginate(
    select,
    query,
    { fields: { id: 'id', ip: 'ip', target: 'target' }, sortBy: 'id', sortOrder: 'ASC' },
    present,
  )
}

export async function reverseDnsFlags(
  { db }: Work,
  clientId: number,
): Promise<{ has_addresses: boolean; has_records: boolean }> {
  const { addresses, records } = await db
    .selectFrom('ip_addresses')
    .select(({ fn }) => [fn.countAll<number>().as('addresses'), fn.count<number>('target').as('records')])
    .where('client_id', '=', clientId)
    .executeTakeFirstOrThrow()
  return { has_addresses: addresses > 0, has_records: records > 0 }
}

export async function readAddress(work: Work, id: number): Promise<ReverseRecord> {
  return present(
    await work.db.selectFrom('ip_addresses').selectAll().where('id', '=', id).executeTakeFirstOrThrow(),
  )
}

export async function nameAddress(
  work: Work,
  id: number,
  changes: { target?: string | null; ttl?: number },
): Promise<ReverseRecord> {
  const { target, ttl, zone } = { ...(await readAddress(work, id)), ...changes }
  await work.db.updateTable('ip_addresses').set({ target, ttl }).where('id', '=', id).execute()
  await reverseZoneChanged(work, zone)
  return readAddress(work, id)
}

/** `ip` is in the form that `readIp` gives. */
export async function giveAddress(work: Work, clientId: number, ip: string): Promise<ReverseRecord> {
  const row = await asSystem(work, ({ db }) =>
    db
      .insertInto('ip_addresses')
      .values({ client_id: clientId, ip, ...reverseName(ip) })
      .onConflict((existing) => existing.column('ip').doNothing())
      .returningAll()
      .executeTakeFirst(),
  )
  if (!row) throw conflict('address_taken', `${ip} belongs to an account already.`)
  return present(row)
}

/** Takes back those of these addresses that the account still has. */
export async function takeAddressesBack(work: Work, clientId: number, ips: readonly string[]): Promise<void> {
  for (const ip of ips) {
    const held = work.db.selectFrom('ip_addresses').select('id').where('client_id', '=', clientId)
    const row = await held.where('ip', '=', ip).executeTakeFirst()
    if (row) await takeAddressBack(work, row.id)
  }
}

/** Resolves to the account that had it. */
export async function takeAddressBack(work: Work, id: number): Promise<number> {
  const row = await asSystem(work, ({ db }) =>
    db.deleteFrom('ip_addresses').where('id', '=', id).returningAll().executeTakeFirst(),
  )
  if (!row) throw notFound('address')
  if (row.target !== null) await reverseZoneChanged(work, row.zone)
  return row.client_id
}

import ipaddr from 'ipaddr.js'
import { sql, type SelectQueryBuilder } from 'kysely'
import { giveAddress } from '#features/reverse-dns/server/index.ts'
import type { Tables } from '#platform/db/tables.ts'
import type { Call } from '#platform/http/route.ts'
import type { Work } from '#platform/work.ts'
import { conflict, invalid, notFound } from '#shared/api/errors.ts'
import { readIp } from '#shared/ip-address.ts'
import type { addPool, Pool } from '../contract.ts'
import { requireLocation } from './hosts.ts'

export function selectPools({ db }: Work): SelectQueryBuilder<Tables, 'ip_pools', Pool> {
  return db
    .selectFrom('ip_pools')
    .selectAll()
    .select([
      sql<string>`(select location from locations where id = location_id)`.as('location'),
      sql<number>`(select count(*) from pool_addresses where pool_id = ip_pools.id)`.as('used'),
    ])
}

function readNetwork(typed: string): string {
  const [address = '', prefix = '', ...rest] = typed.split('/')
  const ip = readIp(address)
  const longest = ip?.includes(':') ? 126 : 30
  if (!ip || rest.length > 0 || !/^\d+$/.test(prefix) || Number(prefix) < 8 || Number(prefix) > longest)
    throw invalid({ network: 'Enter a network like 192.0.2.0/24 or 2001:db8::/64' })
  return `${ipaddr.parse(ip).toString()}/${prefix}`
}

export async function savePool({ work, body }: Call<typeof addPool>): Promise<Pool> {
  await requireLocation(work, body.location_id)
  const network = sql<string>`network(${readNetwork(body.network)}::inet)`
  const lowest = sql<string>`host(${network})::inet + 1`
  const highest = sql<string>`host(broadcast(${network}))::inet - 1`
  const given = {
    gateway: sql<string>`${body.gateway}::inet`,
    first_ip: sql<string>`coalesce(${body.first_ip ?? null}::inet, ${lowest})`,
    last_ip: sql<string>`coalesce(${body.last_ip ?? null}::inet, ${highest})`,
  }
  for (const [field, ip] of Object.entries(given)) {
    const least = field === 'last_ip' ? given.first_ip : lowest
    const { rows } = await sql`select where ${ip} between ${least} and ${highest}`.execute(work.db)
    if (rows.length === 0)
      throw invalid({
        [field]: `Must be a usable address of ${body.network}, with the first before the last`,
      })
  }
  const added = await work.db
    .insertInto('ip_pools')
    .values({ ...given, network, location_id: body.location_id, nameservers: body.nameservers })
    .onConflict((overlap) => overlap.doNothing())
    .returning('id')
    .executeTakeFirst()
  if (!added) throw invalid({ network: 'This overlaps another pool' })
  return selectPools(work).where('id', '=', added.id).executeTakeFirstOrThrow()
}

export async function deletePool(work: Work, id: number): Promise<null> {
  const pool = await selectPools(work).where('id', '=', id).executeTakeFirst()
  if (!pool) throw notFound('pool')
  if (pool.used > 0) throw conflict('pool_in_use', `Servers have ${pool.used} of this pool's addresses.`)
  await work.db.deleteFrom('ip_pools').where('id', '=', id).execute()
  return null
}

/**
 * The lowest address that no server, account, machine or gateway has. It is a pool's first or follows one
 * that is taken, so a /64 is no more work than a /24.
 */
export async function findFreeAddress(
  { db }: Work,
  locationId: number,
  family: 4 | 6,
): Promise<{ pool_id: number; ip: string } | undefined> {
  const { rows } = await sql<{ pool_id: number; ip: string }>`
    with pools as (select * from ip_pools where location_id = ${locationId} and family(network) = ${family}),
    taken as (
      select pools.id, held.ip from pools join (
        select ip from pool_addresses union all select ip::inet from ip_addresses
        union all select main_ip::inet from inventory_units union all select gateway from pools
      ) held on held.ip between first_ip and last_ip)
    select id as pool_id, host(ip) as ip from (
      select id, first_ip as ip from pools
      union all select id, ip + 1 from taken join pools using (id) where ip < last_ip
      except select id, ip from taken) free
    order by id, free.ip limit 1`.execute(db)
  return rows[0]
}

/** Gives a service an IPv4 address, and an IPv6 one where there is one. False without IPv4. Lock the location first. */
export async function takeAddresses(
  work: Work,
  locationId: number,
  holder: { client_id: number; service_id: number },
): Promise<boolean> {
  for (const family of [4, 6] as const) {
    const free = await findFreeAddress(work, locationId, family)
    if (!free) return family === 6
    await work.db
      .insertInto('pool_addresses')
      .values({ ...free, ...holder })
      .execute()
    await giveAddress(work, holder.client_id, readIp(free.ip) ?? free.ip)
  }
  return true
}

export async function returnAddresses({ db }: Work, serviceId: number): Promise<void> {
  await db.deleteFrom('pool_addresses').where('service_id', '=', serviceId).execute()
}

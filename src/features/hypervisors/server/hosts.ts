import { sql, type Selectable, type SelectQueryBuilder, type Updateable } from 'kysely'
import type { Tables } from '#platform/db/tables.ts'
import type { BeforeTransaction, Call } from '#platform/http/route.ts'
import type { Platform } from '#platform/platform.ts'
import type { Hypervisor, HypervisorAddress, HypervisorDescription } from '#platform/ports/hypervisor.ts'
import { asSystem, type Work } from '#platform/work.ts'
import { invalid, notFound } from '#shared/api/errors.ts'
import {
  hypervisorAddressSchema,
  type addHypervisor,
  type HypervisorDetail,
  type Size,
  type updateHypervisor,
} from '../contract.ts'

export type HostRow = Selectable<Tables['hypervisors']> & {
  location: string
  sold: Size
  server_count: number
}

export function selectHosts({ db }: Work): SelectQueryBuilder<Tables, 'hypervisors', HostRow> {
  const itsServers = sql`from cloud_servers held where hypervisor_id = hypervisors.id and removed_at is null`
  return db
    .selectFrom('hypervisors')
    .selectAll()
    .select([
      sql<string>`(select location from locations where id = location_id)`.as('location'),
      sql<Size>`(select json_build_object('cpu', coalesce(sum(held.cpu), 0), 'ram', coalesce(sum(held.ram), 0),
        'disk', coalesce(sum(held.disk), 0)) ${itsServers})`.as('sold'),
      sql<number>`(select count(*) ${itsServers})`.as('server_count'),
    ])
}

export function presentHost(row: HostRow): HypervisorDetail {
  return { ...row, seen_at: row.seen_at.toISOString() }
}

export async function loadHost(work: Work, id: number): Promise<HostRow> {
  const host = await selectHosts(work).where('id', '=', id).executeTakeFirst()
  if (!host) throw notFound('host')
  return host
}

export async function connectToHypervisor(
  { platform, transact }: BeforeTransaction,
  id: number,
): Promise<Hypervisor> {
  const { sealed_address } = await transact((work) =>
    asSystem(work, ({ db }) =>
      db.selectFrom('hypervisors').select('sealed_address').where('id', '=', id).executeTakeFirstOrThrow(),
    ),
  )
  return platform.ports.hypervisor(
    hypervisorAddressSchema.parse(JSON.parse(platform.secrets.open(sealed_address))),
  )
}

/** For staff, who are told the cause as it is. */
export async function askHost(
  { ports }: Platform,
  address: HypervisorAddress,
): Promise<HypervisorDescription> {
  try {
    return await ports.hypervisor(address).describe(AbortSignal.timeout(20_000))
  } catch (error) {
    throw invalid({
      'address.url': `The host could not be asked: ${error instanceof Error ? error.message : ''}`,
    })
  }
}

function seen(
  { now }: Work,
  { version, images, hasConsoleLog }: HypervisorDescription,
): Pick<HostRow, 'version' | 'images' | 'has_console_log' | 'seen_at'> {
  return { version, images, has_console_log: hasConsoleLog, seen_at: now }
}

export async function noteHostSeen(
  work: Work,
  id: number,
  description: HypervisorDescription,
): Promise<void> {
  await work.db.updateTable('hypervisors').set(seen(work, description)).where('id', '=', id).execute()
}

export async function requireLocation({ db }: Work, id: number): Promise<void> {
  if (!(await db.selectFrom('locations').select('id').where('id', '=', id).executeTakeFirst()))
    throw invalid({ location_id: 'There is no such location' })
}

export async function addHost(
  { work, body }: Call<typeof addHypervisor>,
  description: HypervisorDescription,
): Promise<HypervisorDetail> {
  const { name, location_id, address } = body
  await requireLocation(work, location_id)
  const added = await work.db
    .insertInto('hypervisors')
    .values({
      ...seen(work, description),
      name,
      location_id,
      driver: address.driver,
      sealed_address: work.secrets.seal(JSON.stringify(address)),
      cpu: body.cpu ?? description.cpu * 4,
      ram: body.ram ?? Math.floor(description.ram * 0.9),
      disk: body.disk ?? Math.floor(description.disk * 0.9),
    })
    .onConflict((same) => same.doNothing())
    .returning('id')
    .executeTakeFirst()
  if (!added) throw invalid({ name: 'Another host has this name' })
  return presentHost(await loadHost(work, added.id))
}

export async function changeHost(
  { work, params: { id }, body: { address, ...wanted }, note }: Call<typeof updateHypervisor>,
  description: HypervisorDescription | undefined,
): Promise<HypervisorDetail> {
  const { driver, server_count } = await loadHost(work, id)
  if (address && address.driver !== driver && server_count > 0)
    throw invalid({ 'address.driver': `This host has servers on ${driver}` })
  const changes: Updateable<Tables['hypervisors']> = {
    ...wanted,
    driver: address?.driver ?? driver,
    ...(address && { sealed_address: work.secrets.seal(JSON.stringify(address)) }),
    ...(description && seen(work, description)),
  }
  await work.db.updateTable('hypervisors').set(changes).where('id', '=', id).execute()
  note({ changed: [...Object.keys(wanted), ...(address ? ['address'] : [])] })
  return presentHost(await loadHost(work, id))
}

import { sql, type Selectable, type SelectQueryBuilder, type Updateable } from 'kysely'
import type { ImageRow } from '#features/hypervisors/server/index.ts'
import type { ServiceStatus } from '#features/services/contract.ts'
import type { Tables } from '#platform/db/tables.ts'
import type { Machine } from '#platform/ports/hypervisor.ts'
import { asSystem, type Work } from '#platform/work.ts'
import type { Server } from '../contract.ts'

export interface ServerRow extends Selectable<Tables['cloud_servers']> {
  status: ServiceStatus
  image: ImageRow
  hypervisor: { name: string; driver: string; has_console_log: boolean }
  addresses: Server['addresses']
}

export function selectServers({ db }: Work): SelectQueryBuilder<Tables, 'cloud_servers', ServerRow> {
  return db
    .selectFrom('cloud_servers')
    .selectAll()
    .select([
      sql<ServiceStatus>`(select status from services where id = service_id)`.as('status'),
      sql<ImageRow>`(select to_json(os_images) from os_images where id = image_id)`.as('image'),
      sql<ServerRow['hypervisor']>`(select to_json(host) from (
        select name, driver, has_console_log from hypervisors where id = hypervisor_id) host)`.as(
        'hypervisor',
      ),
      sql<Server['addresses']>`(select coalesce(json_agg(held order by held.ip), '[]') from (
        select ip, masklen(network) as prefix, gateway, nameservers from pool_addresses join ip_pools on id = pool_id
        where service_id = cloud_servers.service_id) held)`.as('addresses'),
    ])
}

export function loadServer(work: Work, id: number): Promise<ServerRow> {
  return selectServers(work).where('service_id', '=', id).executeTakeFirstOrThrow()
}

export async function updateServer(
  work: Work,
  id: number,
  changes: Updateable<Tables['cloud_servers']>,
): Promise<void> {
  await asSystem(work, ({ db }) =>
    db.updateTable('cloud_servers').set(changes).where('service_id', '=', id).execute(),
  )
}

/** What its host should have. */
export function machineOf({ secrets }: Work, server: ServerRow): Machine {
  const { uuid, hostname, cpu, ram, disk, mac, networking, addresses, sealed_password_hash } = server
  return {
    id: server.service_id,
    image: server.image.file,
    sshKeys: server.ssh_keys,
    passwordHash: sealed_password_hash && secrets.open(sealed_password_hash),
    addresses: addresses.map(({ ip, prefix, gateway }) => ({ ip, prefix, gateway })),
    nameservers: [...new Set(addresses.flatMap(({ nameservers }) => nameservers))],
    ...{ uuid, hostname, cpu, ram, disk, mac, networking },
  }
}

/** One change runs on a server at a time. */
export function serverLane(id: number): string {
  return `service:${id}`
}

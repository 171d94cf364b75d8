import { sql } from 'kysely'
import type { Work } from '#platform/work.ts'
import type { Size } from '../contract.ts'
import { selectHosts, type HostRow } from './hosts.ts'

/** Whoever takes room or an address in a location holds this until their transaction ends. */
export async function lockLocation({ db }: Work, locationId: number): Promise<void> {
  await sql`select pg_advisory_xact_lock(hashtext('porthole location'), ${locationId})`.execute(db)
}

/** `more` may be negative, for a part that shrinks. */
export function hasRoom(host: HostRow, more: Size): boolean {
  return (['cpu', 'ram', 'disk'] as const).every(
    (part) => more[part] <= 0 || host.sold[part] + more[part] <= host[part],
  )
}

/** Hosts are asked every five minutes. One that has missed three turns gets no new servers. */
const silenceMs = 20 * 60_000

/** Those that take new servers, with the most free memory first. */
export async function openHypervisors(work: Work, locationId?: number): Promise<HostRow[]> {
  const hosts = await selectHosts(work)
    .where('accepts_servers', '=', true)
    .where('seen_at', '>', new Date(work.now.getTime() - silenceMs))
    .$if(locationId !== undefined, (query) => query.where('location_id', '=', locationId ?? 0))
    .orderBy('id')
    .execute()
  return hosts.toSorted((one, other) => other.ram - other.sold.ram - (one.ram - one.sold.ram))
}

import { getDomain } from 'tldts'
import type { Work } from '#platform/work.ts'
import { isWithin } from '#shared/domain-name.ts'
import type { ZoneRow } from './read-zones.ts'

/** The account's closest zone at or above a name. */
export async function zoneHolding(
  { db }: Work,
  clientId: number,
  name: string,
): Promise<ZoneRow | undefined> {
  const zones = await db
    .selectFrom('dns_zones')
    .selectAll()
    .where('client_id', '=', clientId)
    .where('registered_domain', '=', getDomain(name) ?? name)
    .execute()
  return zones
    .filter((zone) => isWithin(name, zone.domain))
    .sort((one, other) => other.domain.length - one.domain.length)[0]
}

import { sql } from 'kysely'
import { getDomain } from 'tldts'
import type { Work } from '#platform/work.ts'
import { conflict } from '#shared/api/errors.ts'
import type { RecordData } from '../contract.ts'
import { changeZone } from './change-zone.ts'
import { claimDomain } from './claim-domain.ts'
import { zoneHolding } from './zone-holding.ts'

const zonesPerClient = 5000
const defaultTtl = 3600
const nameserverTtl = 86_400

export async function createZone(
  work: Work,
  clientId: number,
  domain: string,
  nameservers: readonly string[],
): Promise<number> {
  const [primary] = nameservers
  if (!primary) throw conflict('not_configured', 'This portal has no name servers yet.')
  const registered = await claimDomain(work, clientId, domain, nameservers, 'zone_taken')
  const message = 'You have this zone already'
  if ((await zoneHolding(work, clientId, domain))?.domain === domain)
    throw conflict('zone_exists', `domain: ${message}`, { domain: message })
  const { count } = await work.db
    .selectFrom('dns_zones')
    .select(sql<number>`count(*)`.as('count'))
    .where('client_id', '=', clientId)
    .executeTakeFirstOrThrow()
  if (count >= zonesPerClient)
    throw conflict('too_many_zones', `An account can hold ${zonesPerClient} zones.`)

  const zone = await work.db
    .insertInto('dns_zones')
    .values({
      client_id: clientId,
      domain,
      registered_domain: registered,
      contact: hostmasterOf(primary),
      ttl: defaultTtl,
      serial: 0,
      created_at: work.now,
    })
    .returningAll()
    .executeTakeFirstOrThrow()
  const records = nameservers.map((target): RecordData => ({
    host: domain,
    type: 'NS',
    target,
    ttl: nameserverTtl,
  }))
  await changeZone(work, { zone, records: [] }, records, { kind: 'create' })
  return zone.id
}

export function hostmasterOf(nameserver: string): string {
  return `hostmaster@${getDomain(nameserver) ?? nameserver}`
}

import { getDomain } from 'tldts'
import { liveSite } from '#features/sites/server/index.ts'
import type { BeforeTransaction } from '#platform/http/route.ts'
import type { DnsResolver } from '#platform/ports/dns.ts'
import type { DomainCheck } from '../contract.ts'
import { explainDomain } from './explain-domain.ts'
import { neededRecords } from './needed-records.ts'

/** IPv4 and IPv6 together, since visitors and authorities use both. Null where no answer came. */
export async function lookUpAddresses(resolver: DnsResolver, domain: string): Promise<string[] | null> {
  const [v4, v6] = await Promise.all([resolver.lookUp(domain, 'A'), resolver.lookUp(domain, 'AAAA')])
  return v4 && [...v4, ...(v6 ?? [])]
}

export async function checkDomains(
  { platform, transact }: BeforeTransaction,
  siteId: number,
): Promise<DomainCheck[]> {
  const { resolver, server } = platform.ports.dns
  const site = await transact((work) => liveSite(work, siteId))
  const records = await transact((work) => neededRecords(work, site))
  return Promise.all(
    records.map(async (needed) => {
      const zone = needed.zone?.domain ?? getDomain(needed.host) ?? needed.host
      const [addresses, nameservers] = await Promise.all([
        lookUpAddresses(resolver, needed.host),
        resolver.lookUp(zone, 'NS'),
      ])
      return explainDomain(needed, { addresses, zone, nameservers, ours: server.nameservers }, site)
    }),
  )
}

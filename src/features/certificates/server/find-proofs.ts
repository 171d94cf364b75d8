import { lookUpAuthority, zoneHolding } from '#features/dns/server/index.ts'
import { lookUpAddresses } from '#features/site-domains/server/index.ts'
import type { BeforeTransaction } from '#platform/http/route.ts'

/** Where a name's challenge is to be answered. */
export type Proof = { name: string } & (
  { method: 'http-01'; siteId: number } | { method: 'dns-01'; zoneId: number }
)

// One account at the authority serves every customer, and the authority remembers what that account has proved.
// So a name is asked for only while public DNS leads to this customer's own site or zone.

/** Null where DNS gave no answer. */
export async function isLive(
  { platform }: BeforeTransaction,
  domain: string,
  ip: string,
): Promise<boolean | null> {
  const addresses = await lookUpAddresses(platform.ports.dns.resolver, domain)
  return addresses && addresses.join() === ip
}

/** Null where DNS gave no answer. */
export async function proofByDns(
  { platform, transact }: BeforeTransaction,
  clientId: number,
  name: string,
): Promise<Proof | undefined | null> {
  const zone = await transact((work) => zoneHolding(work, clientId, name.replace(/^\*\./, '')))
  if (!zone) return undefined
  const { delegation } = await lookUpAuthority(platform.ports.dns, zone.domain)
  if (delegation === 'unknown') return null
  return delegation === 'ours' ? { name, method: 'dns-01', zoneId: zone.id } : undefined
}

async function proofOf(
  context: BeforeTransaction,
  clientId: number,
  name: string,
): Promise<Proof | undefined> {
  const site = await context.transact(({ db }) =>
    db
      .selectFrom('site_domains')
      .innerJoin('sites', 'sites.id', 'site_domains.site_id')
      .innerJoin('hosts', 'hosts.id', 'sites.host_id')
      .select(['sites.id', 'hosts.ip'])
      .where('site_domains.domain', '=', name)
      .where('site_domains.client_id', '=', clientId)
      .executeTakeFirst(),
  )
  const live = site && (await isLive(context, name, site.ip))
  if (site && live) return { name, method: 'http-01', siteId: site.id }
  return (await proofByDns(context, clientId, name)) ?? undefined
}

/** For an order: each name by a site of the account that it reaches, or else by its zone. */
export async function findProofs(
  context: BeforeTransaction,
  clientId: number,
  names: string[],
): Promise<{ proofs: Proof[]; obstacles: string[] }> {
  const found = await Promise.all(names.map((name) => proofOf(context, clientId, name)))
  const obstacles = names.flatMap((name, index) => {
    if (found[index]) return []
    return name.startsWith('*.')
      ? `${name} needs its DNS zone here, with the domain set to our name servers.`
      : `${name} must lead to one of your sites here, or use a DNS zone here.`
  })
  return { proofs: found.flatMap((proof) => proof ?? []), obstacles }
}

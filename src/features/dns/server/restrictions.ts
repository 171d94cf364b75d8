import type { Work } from '#platform/work.ts'
import type { DnsRecord, RecordData } from '../contract.ts'
import type { ZoneRow } from './read-zones.ts'

export type Restrictions = (record: RecordData) => DnsRecord['restrictions']

/** Tells which of a zone's records the zone itself, or one of its account's sites, depends on. */
export async function restrictionsOf(work: Work, zone: ZoneRow): Promise<Restrictions> {
  const domains = await work.db
    .selectFrom('site_domains')
    .innerJoin('sites', 'sites.id', 'site_domains.site_id')
    .innerJoin('hosts', 'hosts.id', 'sites.host_id')
    .select(['site_domains.domain', 'sites.id', 'sites.temp_domain', 'hosts.ip'])
    .where('site_domains.client_id', '=', zone.client_id)
    .execute()
  const siteAt = new Map(domains.map((site) => [site.domain, site]))
  return ({ host, type, target }) => {
    if (type === 'NS' && host === zone.domain) return ['nameserver']
    const site = siteAt.get(host)
    if (!site || !['A', 'AAAA', 'CNAME', 'ALIAS'].includes(type)) return []
    const leadsThere = [site.ip, site.temp_domain].includes(target) || siteAt.get(target)?.id === site.id
    return leadsThere ? ['site'] : []
  }
}

import type { SiteState } from '#platform/ports/web-host.ts'
import type { Work } from '#platform/work.ts'
import { namesCover } from '#shared/domain-name.ts'
import type { SiteRow } from './read-sites.ts'

/** The primary first. */
export function domainsOf(site: SiteRow): string[] {
  const names = site.pointers.map(({ domain }) => domain)
  return [...new Set([site.client_domain ?? site.temp_domain, ...names, site.temp_domain])]
}

/** The part of a site's state that says which names it answers to, and how. */
export async function servedNames(
  { db, secrets }: Work,
  site: SiteRow,
): Promise<Pick<SiteState, 'domains' | 'redirects' | 'tls'>> {
  const domains = domainsOf(site)
  const redirects = site.pointers.filter((pointer) => pointer.redirects).map(({ domain }) => domain)
  const certificate =
    site.certificate_id === null
      ? undefined
      : await db
          .selectFrom('certificates')
          .selectAll()
          .where('id', '=', site.certificate_id)
          .executeTakeFirst()
  if (!certificate?.crt || !certificate.sealed_key) return { domains, redirects }
  const tls = {
    chain: certificate.crt + certificate.chain_crts,
    key: secrets.open(certificate.sealed_key),
    domains: domains.filter((domain) => namesCover(certificate.alt_names, domain)),
    force: site.force_https,
  }
  return { domains, redirects, tls }
}

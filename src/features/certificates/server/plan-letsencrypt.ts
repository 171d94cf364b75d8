import { domainsOf, liveSite, type SiteRow } from '#features/sites/server/index.ts'
import type { BeforeTransaction } from '#platform/http/route.ts'
import { namesCover } from '#shared/domain-name.ts'
import { namesPerCertificate, type LetsEncrypt } from '../contract.ts'
import { withoutRedundant } from './rules/names.ts'
import { renewalTime } from './rules/renewal.ts'
import { isLive, proofByDns, type Proof } from './find-proofs.ts'
import { loadLetsEncrypt, type LetsEncryptRow } from './letsencrypt-rows.ts'
import { selectCertificates, type CertificateRow } from './read-certificates.ts'

export interface Plan {
  site: SiteRow
  settings: LetsEncryptRow | undefined
  /** The site's certificate, if it is from Let's Encrypt. */
  current: CertificateRow | undefined
  domains: LetsEncrypt['domains']
  /** The names that a new certificate would have. */
  proofs: Proof[]
  /** A name of the current certificate for which DNS gave no answer. */
  unsure: string | undefined
  isDue: boolean
}

/** The temporary domain only while it is the primary: all of them share one weekly allowance at the authority. */
function wantedNames(site: SiteRow, wildcard: boolean): string[] {
  const domains = domainsOf(site).filter((domain, index) => index === 0 || domain !== site.temp_domain)
  const own = site.pointers.filter((pointer) => pointer.registered_domain).map(({ domain }) => domain)
  const tops = own.filter((domain) => !own.includes(domain.replace(/^[^.]+\./, '')))
  return [...domains, ...(wildcard ? tops.map((domain) => `*.${domain.replace(/^www\./, '')}`) : [])]
}

/** What public DNS allows a site's certificate to cover now, and whether that calls for a new one. */
export async function planLetsEncrypt(context: BeforeTransaction, siteId: number): Promise<Plan> {
  const { site, settings, current } = await context.transact(async (work) => ({
    site: await liveSite(work, siteId),
    settings: await loadLetsEncrypt(work, siteId),
    current: await selectCertificates(work)
      .where('site_id', '=', siteId)
      .where('source', '=', 'letsencrypt')
      .executeTakeFirst(),
  }))
  const found = await Promise.all(
    [...new Set(wantedNames(site, settings?.wildcard ?? false))].map(async (name) => {
      if (name.startsWith('*.')) return { name, proof: await proofByDns(context, site.client_id, name) }
      const live = await isLive(context, name, site.ip)
      const proof: Proof = { name, method: 'http-01', siteId }
      return { name, proof: live && proof }
    }),
  )
  const isCovered = (name: string): boolean => namesCover(current?.alt_names ?? [], name)
  const live = found.flatMap(({ proof }) => proof || [])
  const names = withoutRedundant(live.map(({ name }) => name)).slice(0, namesPerCertificate)
  const isOld = !current || renewalTime(current) <= context.platform.clock.now()
  return {
    site,
    settings,
    current,
    domains: found.map(({ name, proof }) => ({
      domain: name,
      is_live: Boolean(proof),
      on_certificate: isCovered(name),
    })),
    proofs: live.filter(({ name }) => names.includes(name)),
    unsure: found.find(({ name, proof }) => proof === null && isCovered(name))?.name,
    isDue: names.length > 0 && (isOld || !names.every(isCovered)),
  }
}

export async function describeLetsEncrypt(context: BeforeTransaction, siteId: number): Promise<LetsEncrypt> {
  const { settings, current, domains } = await planLetsEncrypt(context, siteId)
  const authority = context.platform.ports.authorities.free
  return {
    available: Boolean(authority),
    is_sandbox: authority?.isSandbox ?? false,
    enabled: Boolean(authority && settings?.enabled),
    wildcard: settings?.wildcard ?? false,
    error: settings?.error ?? null,
    next_try_at: settings?.next_try_at?.toISOString() ?? null,
    renews_at: current && settings?.enabled ? renewalTime(current).toISOString() : null,
    domains,
  }
}

import { sql } from 'kysely'
import { getDomain } from 'tldts'
import { asSystem, type Work } from '#platform/work.ts'
import { conflict, invalid } from '#shared/api/errors.ts'
import { isWithin } from '#shared/domain-name.ts'

/** The names that the provider itself lives on. */
export async function providerNames(work: Work, nameservers: readonly string[]): Promise<string[]> {
  const { rows } = await asSystem(work, ({ db }) =>
    sql<{ name: string }>`
      select unnest(hosts) as name from brands
      union select split_part(sender_email, '@', 2) from brands
      union select split_part(support_email, '@', 2) from brands
      union select temp_domain_suffix from hosts`.execute(db),
  )
  return [new URL(work.publicUrl).hostname, ...nameservers, ...rows.map(({ name }) => name)]
}

/**
 * Refuses a name at, above or below another account's zone, site domain or registration, since one of them could then answer for
 * the other. Answers with the domain that a registry sold, which stays locked until the transaction ends.
 */
export async function claimDomain(
  work: Work,
  clientId: number,
  domain: string,
  nameservers: readonly string[],
  code = 'domain_taken',
): Promise<string> {
  const registered = getDomain(domain)
  if (!registered || domain.endsWith('.arpa'))
    throw invalid({ domain: `${domain} is not a domain that can be registered` })
  await sql`select pg_advisory_xact_lock(hashtext(${`zones of ${registered}`}))`.execute(work.db)
  const { rows } = await asSystem(work, ({ db }) =>
    sql<{ domain: string }>`
      select domain from (
        select domain, client_id, registered_domain from dns_zones
        union all select domain, client_id, registered_domain from site_domains
        union all select domain, client_id, domain from domains where status in ('registering', 'active')) held
      where registered_domain = ${registered} and client_id <> ${clientId}`.execute(db),
  )
  const isTaken =
    rows.some((held) => isWithin(held.domain, domain) || isWithin(domain, held.domain)) ||
    (await providerNames(work, nameservers)).some((name) => getDomain(name) === registered)
  const message = 'Another account holds this domain, or a part of it. If it is yours, ask support.'
  if (isTaken) throw conflict(code, `domain: ${message}`, { domain: message })
  return registered
}

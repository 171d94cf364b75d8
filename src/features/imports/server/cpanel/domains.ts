import { attachDomain } from '#features/site-domains/server/index.ts'
import { domainsOf, loadSite, siteUrl, type SiteRow } from '#features/sites/server/index.ts'
import type { Replacements } from '#platform/ports/web-host-data.ts'
import type { Work } from '#platform/work.ts'
import { invalid } from '#shared/api/errors.ts'
import { domainField } from '#shared/domain-name.ts'
import { t } from './messages.ts'
import type { Move } from './move.ts'

/** cPanel answers for each name with and without `www.`, and leaves it to the app to prefer one. So neither redirects. */
export async function addDomains(
  work: Work,
  { survey, account, tally, siteId, nameservers }: Move,
): Promise<void> {
  const { domain: main, domains } = account.site
  const prefersWww = [...survey.dumps.values()].some(({ hosts }) => hosts.has(`www.${main}`))
  for (const bare of domains) {
    const isNew = await tally.attempt(work, 'domains', bare, async () => {
      const { error } = domainField.safeParse(bare)
      if (error) throw invalid({ domain: error.issues[0]?.message ?? '' })
      const site = await loadSite(work, siteId)
      const names = prefersWww ? [`www.${bare}`, bare] : [bare, `www.${bare}`]
      const missing = names.filter((name) => !domainsOf(site).includes(name))
      const hasOwnPrimary = site.pointers.some(
        (one) => one.domain === site.client_domain && one.registered_domain,
      )
      for (const domain of missing) {
        const type = bare === main && domain === names[0] && !hasOwnPrimary ? 'primary' : 'alias'
        const body = { domain, type, with_www: false } as const
        await attachDomain({ work, params: site, body, note: () => {} }, nameservers)
      }
      return missing.includes(bare)
    })
    if (isNew !== undefined) tally.count('domains', isNew ? 'added' : 'present')
  }
  for (const other of account.sites.filter((site) => site !== account.site))
    for (const domain of other.domains)
      tally.leaveOut('domains', domain, t('otherSite', { domain: other.domain }))
}

export function addressesFor({ account, tally }: Move, site: SiteRow): Replacements {
  const { domain, php } = account.site
  const { host: to, origin: url } = siteUrl(site)
  tally.change('domains', domain, t('links', { url }))
  if (php && php !== site.php_version)
    tally.change('domains', domain, t('php', { old: php, now: site.php_version }))
  return [domain, `www.${domain}`].map((from) => ({ from, to, scheme: site.is_https ? 'https' : 'http' }))
}

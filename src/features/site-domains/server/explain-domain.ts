import { domainToUnicode } from 'node:url'
import { defineMessages } from '#shared/messages.ts'
import type { DomainCheck, NeededRecord, Verdict } from '../contract.ts'

const t = defineMessages('domain-check', {
  en: {
    reaches_site: '{{domain}} leads to this site.',
    site_suspended:
      '{{domain}} leads to the right server, but the site is suspended, so visitors see a notice.',
    site_fails:
      '{{domain}} leads to the right server, but the site answered our last visit with error {{status}}. Its error log says why.',
    no_answer:
      'The name servers of {{domain}} gave no usable answer. Check them where you bought the domain. DNSSEC that is left over from an earlier provider causes this too.',
    not_registered:
      'The internet does not know {{zone}}. It may be misspelt, not bought yet, expired or without name servers. A new domain can take a few hours to appear.',
    not_delegated:
      'Your zone here is right, but the internet asks {{nameservers}} instead. Where you bought the domain, set its name servers to {{ours}}. Or add the record at {{nameservers}}.',
    not_spread:
      'Your zone is right, and the internet has not caught up yet. This usually takes minutes, and at most as long as the earlier record’s TTL.',
    no_record: '{{domain}} has no address yet. Add an {{type}} record for {{ip}} {{where}}.',
    elsewhere:
      '{{domain}} leads to {{others}}, and this site is at {{ip}}. Change its {{type}} record {{where}}. If you use a proxy such as Cloudflare, this is expected.',
    partly_elsewhere:
      '{{domain}} leads both here and to {{others}}, so some visitors miss this site. Remove the records for {{others}} {{where}}.',
    here: 'in your zone here',
    there: 'at your DNS provider ({{nameservers}})',
  },
})

/** What public DNS says. Null where no answer came. */
export interface Findings {
  addresses: string[] | null
  /** The zone here, or else the registered domain. */
  zone: string
  nameservers: string[] | null
  ours: readonly string[]
}

interface SiteHealth {
  suspended: boolean
  http_status: number | null
}

const isOurs = ({ nameservers, ours }: Findings): boolean =>
  Boolean(nameservers?.length && nameservers.every((name) => ours.includes(name)))

function verdictOf(needed: NeededRecord, found: Findings, site: SiteHealth): Verdict {
  const { addresses, nameservers } = found
  if (addresses === null) return 'no_answer'
  const leadsHere = addresses.includes(needed.target)
  if (leadsHere && addresses.length === 1) {
    if (site.suspended) return 'site_suspended'
    return (site.http_status ?? 0) >= 500 && site.http_status !== 503 ? 'site_fails' : 'reaches_site'
  }
  if (addresses.length === 0 && nameservers === null) return 'no_answer'
  if (addresses.length === 0 && nameservers?.length === 0) return 'not_registered'
  if (needed.status === 'present' && nameservers?.length)
    return isOurs(found) ? 'not_spread' : 'not_delegated'
  if (addresses.length === 0) return 'no_record'
  return leadsHere ? 'partly_elsewhere' : 'elsewhere'
}

export function explainDomain(needed: NeededRecord, found: Findings, site: SiteHealth): DomainCheck {
  const verdict = verdictOf(needed, found, site)
  const addresses = found.addresses ?? []
  const nameservers = found.nameservers?.join(', ') || found.zone
  const explanation = t(verdict, {
    domain: domainToUnicode(needed.host),
    zone: domainToUnicode(found.zone),
    type: needed.type,
    ip: needed.target,
    status: site.http_status ?? 0,
    others: addresses.filter((address) => address !== needed.target).join(', '),
    nameservers,
    ours: found.ours.join(' and '),
    where: isOurs(found) ? t('here') : t('there', { nameservers }),
  })
  return { domain: needed.host, is_live: addresses.join() === needed.target, verdict, explanation, addresses }
}

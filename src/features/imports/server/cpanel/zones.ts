import { isIPv6 } from 'node:net'
import type { RecordData } from '#features/dns/contract.ts'
import { adoptZone } from '#features/dns/server/index.ts'
import { addSigningRecord } from '#features/site-mail/server/index.ts'
import { domainsOf, loadSite, type SiteRow } from '#features/sites/server/index.ts'
import type { Work } from '#platform/work.ts'
import { whyNotDomain } from './account.ts'
import { t } from './messages.ts'
import type { Move } from './move.ts'
import { namesIn } from './survey.ts'

const cpanelName =
  /^(cpanel|whm|webmail|webdisk|cpcalendars|cpcontacts|_ca(l|rd)davs?\._tcp|_cpanel-dcv-test-record)\./
const shown = ({ host, type, target }: RecordData): string => `${host} ${type} ${target}`

/** Leads the site's names to its host. Whatever else the old server answers for stays with it. */
function adapt({ account, tally }: Move, site: SiteRow, records: RecordData[]): RecordData[] {
  const isOurs = (host: string): boolean => domainsOf(site).includes(host.replace(/^(mail|ftp)\./, ''))
  const isOld = ({ type, target }: RecordData): boolean => type === 'A' && account.addresses.includes(target)
  const moved = new Set(
    records.filter((record) => isOld(record) && isOurs(record.host)).map(({ host }) => host),
  )
  const { ip } = site
  const [type, sender] = isIPv6(ip) ? (['AAAA', `ip6:${ip}`] as const) : (['A', `ip4:${ip}`] as const)

  return records.flatMap((record) => {
    const { host, target } = record
    const item = shown(record)
    const isService = cpanelName.test(host) && (isOld(record) || host.startsWith('_'))
    if (isService || (record.type === 'AAAA' && moved.has(host))) {
      tally.leaveOut('records', item, t(isService ? 'cpanelRecord' : 'oldAddress'))
      return []
    }
    if (isOld(record) && moved.has(host)) {
      tally.change('records', item, t('movedRecord', { ip }))
      return { ...record, type, target: ip }
    }
    if (
      record.type === 'TXT' &&
      isOurs(host) &&
      /^v=spf1 /i.test(target) &&
      !target.split(' ').includes(sender)
    ) {
      tally.change('records', item, t('senderAdded', { ip }))
      return { ...record, target: target.replace(' ', ` ${sender} `) }
    }
    if (isOld(record)) tally.change('records', item, t('stillOld'))
    else if (record.type === 'A' && domainsOf(site).includes(host))
      tally.change('records', item, t('elsewhere'))
    return record
  })
}

export async function addZones(work: Work, move: Move): Promise<void> {
  const { survey, account, tally, nameservers } = move
  const site = await loadSite(work, move.siteId)
  for (const domain of namesIn(survey, /^dnszones\/(.+)\.db$/)) {
    const reason =
      whyNotDomain(account, domain) ?? (domainsOf(site).includes(domain) ? undefined : t('notAttached'))
    if (reason) {
      tally.leaveOut('zones', domain, reason)
      continue
    }
    const file = survey.texts.get(`dnszones/${domain}.db`) ?? ''
    const zone = await tally.attempt(work, 'zones', domain, async () => {
      const adoption = { clientId: site.client_id, domain, file, nameservers }
      const adopted = await adoptZone(work, { ...adoption, adapt: (records) => adapt(move, site, records) })
      await addSigningRecord(work, site, domain)
      return adopted
    })
    if (!zone) continue
    tally.count('zones', zone.isNew ? 'added' : 'present')
    tally.count('records', 'added', zone.added)
    tally.count('records', 'present', zone.present)
    for (const { item, reason: why } of zone.leftOut) tally.leaveOut('records', item, why)
  }
}

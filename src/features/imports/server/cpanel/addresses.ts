import { adoptAlias, adoptBox, keepMailElsewhere, startMailChange } from '#features/site-mail/server/index.ts'
import { domainsOf, loadSite, type SiteRow } from '#features/sites/server/index.ts'
import { cryptHashSchema } from '#platform/ports/web-host-mail.ts'
import type { Work } from '#platform/work.ts'
import { whyNotDomain } from './account.ts'
import { t } from './messages.ts'
import type { Move } from './move.ts'
import { linesOf, namesIn, type Survey } from './survey.ts'

/** The id of each mailbox here, by its folder below `homedir/mail/`, such as `example.com/ann`. */
export type Boxes = Map<string, number>

interface OldAddress {
  name: string
  domain: string
}

/** The second field of each `name:value:…` line, by the first. */
function tableOf(survey: Survey, path: string): Map<string, string> {
  return new Map(
    linesOf(survey, path).map(({ text }) => {
      const [name = '', value = ''] = text.split(':').map((field) => field.trim())
      return [name.toLowerCase(), value]
    }),
  )
}

export function readBoxes(
  survey: Survey,
): (OldAddress & { hash: string | undefined; megabytes: number | null })[] {
  return [...new Set(namesIn(survey, /^homedir\/etc\/([^/]+)\/(?:passwd|shadow)$/))].flatMap((domain) => {
    const table = (file: string): Map<string, string> => tableOf(survey, `homedir/etc/${domain}/${file}`)
    const [hashes, quotas] = [table('shadow'), table('quota')]
    return [...new Set([...table('passwd').keys(), ...hashes.keys()])].map((name) => {
      const megabytes = Math.ceil(Number(quotas.get(name)) / 2 ** 20)
      const hash = cryptHashSchema.safeParse(hashes.get(name)).data
      return { name, domain, hash, megabytes: megabytes > 0 && megabytes < 1e9 ? megabytes : null }
    })
  })
}

/** Lines such as `sales@example.com: ann@example.com, "|/home/alice/script"`. One name may have several. */
export function readForwarders(survey: Survey): (OldAddress & { targets: string[] })[] {
  return namesIn(survey, /^va\/(.+)$/).flatMap((domain) => {
    const byName = new Map<string, string[]>()
    for (const { text } of linesOf(survey, `va/${domain}`)) {
      const [address = '', ...rest] = text.split(':')
      const [name, list] = [address.trim().toLowerCase().replace(/@.*/, ''), rest.join(':').trim()]
      const targets = /^"?:/.test(list) ? [list] : (list.match(/(?:"[^"]*"|[^,"])+/g) ?? [])
      byName.set(name, [
        ...(byName.get(name) ?? []),
        ...targets.map((one) => one.trim().replace(/^"|"$/g, '')),
      ])
    }
    // Every domain has this line, and refusing unknown addresses is what happens here too.
    if (/^:(fail|blackhole):/.test(byName.get('*')?.[0] ?? '')) byName.delete('*')
    return [...byName].map(([name, targets]) => ({ name, domain, targets: targets.filter(Boolean) }))
  })
}

/** Tells why an address cannot come over. The first domain to ask for a name gets it. */
function gateFor(
  { account }: Move,
  site: SiteRow,
  obstacle: string | null,
): (address: OldAddress) => string | undefined {
  const owners = new Map<string, string>()
  return ({ name, domain }) => {
    const reason = whyNotDomain(account, domain) ?? obstacle
    if (reason) return reason
    if (!domainsOf(site).includes(domain)) return t('notAttached')
    if (name === '*') return t('catchAll')
    const owner = owners.get(name) ?? domain
    owners.set(name, owner)
    return owner === domain ? undefined : t('nameShared', { address: `${name}@${owner}` })
  }
}

/** `obstacle` says why the host cannot have mail. */
export async function addAddresses(work: Work, move: Move, obstacle: string | null): Promise<Boxes> {
  const { survey, account, tally } = move
  const site = await loadSite(work, move.siteId)
  const whyNot = gateFor(move, site, obstacle)
  const mainFirst = (one: OldAddress, other: OldAddress): number =>
    Number(other.domain === account.site.domain) - Number(one.domain === account.site.domain)

  const boxes: Boxes = new Map()
  for (const box of readBoxes(survey).sort(mainFirst)) {
    const [item, reason] = [`${box.name}@${box.domain}`, whyNot(box)]
    if (reason) tally.leaveOut('boxes', item, reason)
    const adopted = !reason && (await tally.attempt(work, 'boxes', item, () => adoptBox(work, site, box)))
    if (!adopted) continue
    boxes.set(`${box.domain}/${box.name}`, adopted.id)
    tally.count('boxes', adopted.isNew ? 'added' : 'present')
    if (adopted.isNew && !box.hash) tally.change('boxes', item, t('noPassword'))
  }

  const waiting = new Map<string, { item: string; members: string[] }>()
  for (const { targets, ...address } of readForwarders(survey).sort(mainFirst)) {
    const item = `${address.name}@${address.domain}`
    const members = targets
      .filter((target) => /^[^|/:\s][^\s]*@/.test(target))
      .map((target) => target.toLowerCase())
    const reason = whyNot(address) ?? (members.length === 0 ? t('notAddress') : undefined)
    if (reason) tally.leaveOut('forwarders', item, reason)
    else waiting.set(address.name, { item, members })
    if (!reason && members.length < targets.length) tally.change('forwarders', item, t('notAddress'))
  }
  // An alias may lead only to addresses that exist, so those that it names are added before it.
  async function addAlias(name: string): Promise<void> {
    const alias = waiting.get(name)
    if (!alias) return
    waiting.delete(name)
    for (const member of alias.members) await addAlias(member.replace(/[+@].*/, ''))
    const isNew = await tally.attempt(work, 'forwarders', alias.item, () =>
      adoptAlias(work, site, name, alias.members),
    )
    if (isNew !== undefined) tally.count('forwarders', isNew ? 'added' : 'present')
  }
  for (const name of [...waiting.keys()]) await addAlias(name)

  if (tally.of('boxes', 'added') + tally.of('forwarders', 'added') === 0) return boxes
  const { domain } = account.site
  if (account.facts.get(`MXCHECK-${domain.toUpperCase()}`) === 'remote') {
    await keepMailElsewhere(work, site)
    tally.change('domains', domain, t('remoteMail'))
  }
  await startMailChange(work, site, t('mailTask', { domain }))
  return boxes
}

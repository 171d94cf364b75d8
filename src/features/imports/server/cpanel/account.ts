import { posix } from 'node:path'
import { parse } from 'yaml'
import * as z from 'zod'
import { readDomain } from '#shared/domain-name.ts'
import { webRoots, type WebRoot } from '#shared/installers.ts'
import { t } from './messages.ts'
import { refused } from './read-archive.ts'
import { linesOf, namesIn, type Survey } from './survey.ts'

/** One folder of the account, with the domains that show it. */
export interface OldSite {
  domain: string
  /** `domain` first. */
  domains: string[]
  /** As an archive's path, such as `homedir/public_html`. */
  root: string
  /** The folder below `root` that is served. */
  webRoot: WebRoot
  php: string | undefined
}

export interface Account {
  user: string
  /** The `KEY=value` lines of `cp/USER`, with keys in capitals. */
  facts: Map<string, string>
  /** Where its home lay, and any place where it lay before. */
  homes: [string, ...string[]]
  addresses: string[]
  /** The main one first. */
  sites: [OldSite, ...OldSite[]]
  /** The one that is being imported. */
  site: OldSite
  isMain: boolean
}

/** At the top of a home. Several are links to the old server's system, and none is of use here. */
const cpanelOwn = new Set(
  `access-logs logs tmp ssl www public_ftp cpbackup-exclude.conf virtualenv nodevenv rubyvenv lscache softaculous_backups
  .cpanel .cpaddons .cphorde .caldav .cagefs .cl.selector .clwpos .lastlogin .contactemail .ftpquota .my.cnf .htpasswds
  .spamassassin .spamassassinenable .spamassassinboxenable .razor .pyzor .sqmaildata .autorespond .wp-toolkit .softaculous
  .subaccounts .trash .cache .npm .pki .ssh .bash_history .bash_logout .bash_profile .bashrc .zshrc .gemrc`.split(
    /\s+/,
  ),
)
export const isCpanelOwn = (path: string): boolean => cpanelOwn.has(/^homedir\/([^/]+)/.exec(path)?.[1] ?? '')

export const isUnder = (path: string, folder: string): boolean =>
  path === folder || path.startsWith(`${folder}/`)

const list = z.array(z.string()).catch([])
const mainSchema = z.object({
  main_domain: z.string().optional(),
  addon_domains: z.record(z.string(), z.string()).catch({}),
  parked_domains: list,
  sub_domains: list,
})
const word = z.string().optional().catch(undefined)
const hostSchema = z.object({ documentroot: word, homedir: word, ip: word, phpversion: word })

function readYaml<Value>(survey: Survey, path: string, schema: z.ZodType<Value>): Value {
  try {
    const text = (survey.texts.get(path) ?? '').replace(/\r\n?/g, '\n')
    return schema.parse(parse(text, { schema: 'failsafe', uniqueKeys: false, logLevel: 'error' }) || {})
  } catch {
    throw refused(t('unreadable', { path }))
  }
}

/** An absolute path of the old server as an archive's path, if it lies in the account's home. */
function inHome(path: string, homes: string[]): string | undefined {
  const plain = posix.resolve('/', path)
  const home = homes.find((one) => isUnder(plain, one))
  return home && `homedir${plain.slice(home.length)}`
}

/** The archive's path that a symbolic link names. Undefined for one that leads out of the account. */
export function resolveLink(path: string, text: string, homes: Account['homes']): string | undefined {
  if (isUnder(path, 'homedir'))
    return inHome(posix.resolve(posix.dirname(homes[0] + path.slice('homedir'.length)), text), homes)
  const target = posix.join(posix.dirname(path), text)
  return text.startsWith('/') || isUnder(target, '..') ? undefined : target
}

/** Reads whose archive it is, and refuses one that cannot be imported. `wanted` is the main domain unless given. */
export function readAccount(survey: Survey, wanted: string | undefined): Account {
  const [user, another] = namesIn(survey, /^cp\/([\w-]+)$/)
  if (!user || another) throw refused(t('notAccount'))
  if (!survey.folders.has('homedir')) throw refused(t('noHome'))
  const facts = new Map(
    linesOf(survey, `cp/${user}`).map(({ text }) => {
      const [key = '', ...value] = text.split('=')
      return [key.trim().toUpperCase(), value.join('=').replaceAll('"', '').trim()]
    }),
  )
  const names = readYaml(survey, 'userdata/main', mainSchema)
  const domain = readDomain(names.main_domain ?? facts.get('DNS') ?? '')
  if (!domain) throw refused(t('unreadable', { path: 'userdata/main' }))
  const hostOf = (name: string): z.infer<typeof hostSchema> =>
    readYaml(survey, `userdata/${name}`, hostSchema)
  const main = hostOf(domain)
  const listed = ['homedir_paths', 'meta/homedir_paths'].flatMap((path) =>
    linesOf(survey, path).map(({ text }) => text),
  )
  const [home = `/home/${user}`, ...earlier] = [main.homedir ?? '', ...listed]
    .map((path) => posix.resolve('/', path))
    .filter((path) => /^(\/[\w.-]+){2,}$/.test(path))
  const homes: Account['homes'] = [home, ...earlier]

  for (const [path, target] of survey.symlinks)
    if (!isCpanelOwn(path) && resolveLink(path, target, homes) === undefined)
      throw refused(t('outwardLink', { path, target: target.slice(0, 300) }))

  function siteOf(domains: [string, ...string[]], hostName: string): OldSite {
    const { documentroot = `${home}/public_html`, phpversion = '' } = hostOf(hostName)
    const named = inHome(documentroot, homes) ?? documentroot
    // People make public_html a link to their app's public folder.
    const link = survey.symlinks.get(named)
    const php = /-php(\d)(\d)$/.exec(phpversion)?.slice(1).join('.')
    return {
      domain: domains[0],
      domains,
      root: (link && resolveLink(named, link, homes)) ?? named,
      webRoot: '',
      php,
    }
  }
  const lower = (name: string): string => name.trim().toLowerCase()
  // Each addon domain has a subdomain of the main one, which cPanel keeps its settings under.
  const addons = Object.entries(names.addon_domains)
  const subdomains = names.sub_domains.filter((name) => !addons.some(([, behind]) => behind === name))
  const sites: Account['sites'] = [siteOf([domain, ...names.parked_domains.map(lower)], domain)]
  for (const other of [
    ...addons.map(([name, behind]) => siteOf([lower(name)], lower(behind))),
    ...subdomains.map(lower).map((name) => siteOf([name], name)),
  ]) {
    const same = sites.find(({ root }) => root === other.root)
    if (same) same.domains.push(other.domain)
    else sites.push(other)
  }
  // An app such as Laravel lies around the folder that is served, and moves as a whole.
  for (const one of sites) {
    const [around, webRoot] = [
      posix.dirname(one.root),
      webRoots.find((name) => name === posix.basename(one.root)),
    ]
    const isShared =
      around === 'homedir' || sites.some((other) => other !== one && isUnder(other.root, around))
    if (webRoot && !isShared) Object.assign(one, { root: around, webRoot })
  }

  const site = sites.find(({ domains }) =>
    domains.some((name) => [name, `www.${name}`].includes(wanted ?? domain)),
  )
  if (!site)
    throw refused(
      t('noDomain', { domain: wanted ?? domain, domains: sites.map((one) => one.domain).join(', ') }),
    )
  if (!site.root.startsWith('homedir/') || !survey.folders.has(site.root.split('/', 5).join('/')))
    throw refused(t('noRoot', { domain: site.domain, path: site.root }))
  const addresses = [facts.get('IP'), main.ip].flatMap((ip) => ip ?? [])
  return { user, facts, homes, addresses, sites, site, isMain: site === sites[0] }
}

/** Why what belongs to this domain is left out, or undefined for one of the site's. */
export function whyNotDomain({ site, sites }: Account, domain: string): string | undefined {
  if (site.domains.includes(domain)) return undefined
  const other = sites.find(({ domains }) => domains.includes(domain))
  return other ? t('otherSite', { domain: other.domain }) : t('unknownDomain')
}

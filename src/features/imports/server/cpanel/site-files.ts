import { posix } from 'node:path'
import { isCpanelOwn, isUnder, resolveLink, type Account } from './account.ts'
import { withNewLogin, type Logins } from './logins.ts'
import { t } from './messages.ts'
import type { Move } from './move.ts'
import { readWhole, type Entry } from './read-archive.ts'
import { largestSettingsBytes } from './survey.ts'
import { folderEntry } from './write-tar.ts'

const reserved = /^(public|installing|databases|\.mail|\.work.*)$/
const mayHoldLogin = /\.(php|inc|ya?ml|ini|conf|json)$|\/\.env[^/]*$/
/** What WordPress and cPanel write into an `.htaccess` needs nothing of nginx. */
const usualRules =
  /# BEGIN WordPress[^]{0,5000}?# END WordPress|BEGIN cPanel-generated[^]{0,5000}?END cPanel-generated/g

/** `to` is below `public/` or `home/`. */
type Place = { to: string } | { item: string; reason: string }

/** Undefined for what is no part of the home's files, such as mail. */
function placeOf({ site, sites, isMain }: Account, path: string): Place | undefined {
  if (isUnder(path, site.root)) return { to: `public${path.slice(site.root.length)}` }
  const [, top] = /^homedir\/([^/]+)/.exec(path) ?? []
  if (!top || top === 'mail' || top === 'etc') return undefined
  const item = `homedir/${top}`
  const other = sites.findLast(({ root }) => isUnder(path, root))
  if (other) return { item: other.root, reason: t('otherSite', { domain: other.domain }) }
  if (isCpanelOwn(path)) return { item, reason: t('cpanelOwn') }
  if (reserved.test(top)) return { item, reason: t('reservedName') }
  if (!isMain) return { item, reason: t('otherSite', { domain: sites[0].domain }) }
  return { to: `home${path.slice('homedir'.length)}` }
}

async function withSettings(entry: Entry, { tally }: Move, logins: Logins): Promise<Entry> {
  const isRules = entry.path.endsWith('/.htaccess')
  if (entry.size > largestSettingsBytes || !(isRules || mayHoldLogin.test(entry.path))) return entry
  const text = (await readWhole(entry)).toString('latin1')
  const next = withNewLogin(text, logins)
  if (next !== text) tally.change('files', entry.path, t('login'))
  if (isRules && /^[ \t]*(RewriteRule|Redirect|Require|Deny|AuthType)/im.test(text.replace(usualRules, '')))
    tally.change('files', entry.path, t('htaccess'))
  return { ...entry, size: next.length, content: [Buffer.from(next, 'latin1')] }
}

/** The entries of the archive that `importSite` takes. Each file is counted on its way. */
export async function* siteEntries(
  entries: AsyncIterable<Entry>,
  move: Move,
  logins: Logins,
): AsyncIterable<Entry> {
  const { account, survey, tally, replacesSite } = move
  const destination = (path: string | undefined): string | undefined => {
    const place = path === undefined ? undefined : placeOf(account, path)
    return place && 'to' in place ? place.to : undefined
  }
  const inHome = (to: string): string => `/${to.replace(/^home\//, '')}`
  const [symlinks, linkable] = [new Array<Entry>(), new Set<string>()]

  for await (const entry of entries) {
    const { path, type } = entry
    const database = logins.databases.get(/^mysql\/([^/]+)\.sql$/.exec(path)?.[1] ?? '')
    if (database && type === 'file') yield { ...entry, path: `databases/${database}.sql`, mode: 0o600 }
    const place = placeOf(account, path)
    if (!place) continue
    // Without set-id bits, and with nothing that others may write.
    const mode = (entry.mode & 0o755) | (type === 'directory' ? 0o700 : 0o600)
    if (type === 'directory') {
      if ('to' in place) yield folderEntry(place.to, place.to === 'public' ? 0o755 : mode, entry.mtime)
      continue
    }

    const named = type === 'symlink' ? resolveLink(path, entry.target, account.homes) : entry.target
    const target = type === 'symlink' || linkable.has(entry.target) ? destination(named) : undefined
    if (!('to' in place)) tally.leaveOut('files', place.item, place.reason)
    else if (type === 'special') tally.leaveOut('files', path, t('special'))
    else if (type !== 'file' && !target) tally.leaveOut('files', path, t('linkLeftOut'))
    else {
      tally.count('files', replacesSite ? 'added' : 'present')
      if (survey.linked.has(path) && type !== 'symlink') linkable.add(path)
      if (!replacesSite) continue
      if (path.includes('\uFFFD')) tally.change('files', path, t('notUtf8'))
      if (place.to.startsWith('home/')) tally.change('files', path.split('/', 2).join('/'), t('besideRoot'))
      const placed = { path: place.to, mode, target: target ?? '' }
      if (type === 'file') yield { ...(await withSettings(entry, move, logins)), ...placed }
      else if (type === 'link') yield { ...entry, ...placed }
      else {
        // By the shortest way, which climbs only through real folders, so no chain of links leads out.
        const way = posix.relative(posix.dirname(inHome(place.to)), inHome(placed.target)) || '.'
        symlinks.push({ ...entry, ...placed, target: way, content: [] })
      }
    }
  }
  // Last, so that nothing is written through one.
  yield* symlinks
}

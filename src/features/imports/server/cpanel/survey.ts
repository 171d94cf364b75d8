import { posix } from 'node:path'
import { t } from './messages.ts'
import { readArchive, readWhole, refused, type Entry, type StoredArchive } from './read-archive.ts'

const mostTextMegabytes = 128
export const largestSettingsBytes = 256 * 1024

const accountText =
  /^(cp\/[^/]+|userdata\/[^/]+(?<!\.cache|_SSL|\.json|\.yaml)|(meta\/)?homedir_paths|mysql\.sql|proftpdpasswd|(va|vad|vf|cron|dnszones)\/[^/]+|homedir\/etc\/[^/]+\/(passwd|shadow|quota))$/
const appSettings =
  /^homedir\/.*\/(wp-config\.php|\.env(\.local)?|env\.php|(config(uration|\.inc)?|settings|database|db|parameters)\.php|parameters\.yml)$|^homedir\/wp-config\.php$/
const notBrought =
  /^((mm|apache_tls|psql)\/[^/]+|homedir\/\.autorespond\/[^/]+(?<!\.json|\.conf)$|homedir\/etc\/.+\/filter$)/

/** What one reading of an archive tells, before anything is changed. */
export interface Survey {
  /** cPanel's own small files, by path. */
  texts: Map<string, string>
  /** The files in which known apps keep their database login, byte for character. */
  settings: Map<string, string>
  /** By database. `hosts` are those that WordPress calls itself by. */
  dumps: Map<string, { tables: number; hosts: Set<string> }>
  symlinks: Map<string, string>
  /** The files that a hard link names. */
  linked: Set<string>
  /** The home's folders, down to where a site's root may lie. */
  folders: Set<string>
  /** The paths of what is never brought and is worth a word, such as a mailing list. */
  others: Set<string>
}

async function readDump({ content }: Entry): Promise<{ tables: number; hosts: Set<string> }> {
  const dump = { tables: 0, hosts: new Set<string>() }
  let tail = '\n'
  for await (const chunk of content) {
    const text = tail + Buffer.from(chunk).toString('latin1')
    for (const found of text.matchAll(
      /\nCREATE (?:TABLE|SEQUENCE) |'home', ?'https?:\/\/([\w.-]{1,253})[/':]/g,
    )) {
      if (found.index + found[0].length <= tail.length) continue
      if (found[1] === undefined) dump.tables += 1
      else if (dump.hosts.size < 100) dump.hosts.add(found[1].toLowerCase())
    }
    tail = text.slice(-300)
  }
  return dump
}

export async function surveyArchive(archive: StoredArchive): Promise<Survey> {
  const survey: Survey = {
    texts: new Map(),
    settings: new Map(),
    dumps: new Map(),
    symlinks: new Map(),
    linked: new Set(),
    folders: new Set(),
    others: new Set(),
  }
  let kept = 0
  function keep(path: string, bytes = 0): string {
    if ((kept += path.length + bytes) > mostTextMegabytes * 2 ** 20)
      throw refused(t('tooMuchText', { path, megabytes: mostTextMegabytes }))
    return path
  }

  for await (const entry of readArchive(archive)) {
    const { path, type, size } = entry
    for (let above = posix.dirname(path); above !== '.'; above = posix.dirname(above))
      if (survey.symlinks.has(above)) throw refused(t('throughLink', { path }))
    if (type === 'symlink') survey.symlinks.set(keep(path, entry.target.length), entry.target)
    if (type === 'link') survey.linked.add(keep(entry.target))

    const names = path.split('/')
    for (let depth = Math.min(names.length - (type === 'directory' ? 0 : 1), 5); depth > 0; depth--) {
      const folder = names.slice(0, depth).join('/')
      if (survey.folders.has(folder)) break
      survey.folders.add(keep(folder))
    }
    if (type !== 'file' || size === 0) continue

    const [other] = notBrought.exec(path) ?? []
    const [, database] = /^mysql\/([^/]+)\.sql$/.exec(path) ?? []
    if (other && !survey.others.has(other)) survey.others.add(keep(other))
    else if (database) survey.dumps.set(keep(database), await readDump(entry))
    else if (accountText.test(path))
      survey.texts.set(
        keep(path, size),
        new TextDecoder().decode(await readWhole(entry)).replaceAll('\u00a0', ' '),
      )
    else if (appSettings.test(path) && size <= largestSettingsBytes && !path.includes('/vendor/')) {
      const text = (await readWhole(entry)).toString('latin1')
      if (/pass/i.test(text)) survey.settings.set(keep(path, size), text)
    }
  }
  return survey
}

/** A text's lines with their numbers, without the empty ones and the comments. */
export function linesOf(survey: Survey, path: string): { text: string; line: number }[] {
  return (survey.texts.get(path) ?? '')
    .split(/\r\n?|\n/)
    .map((text, index) => ({ text: text.trim(), line: index + 1 }))
    .filter(({ text }) => text !== '' && !text.startsWith('#'))
}

/** What stands for `(…)` in the path of each text that the pattern matches. */
export function namesIn(survey: Survey, pattern: RegExp): string[] {
  return [...survey.texts.keys()].flatMap((path) => pattern.exec(path)?.[1] ?? []).sort()
}

import { Writable, type Readable } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import { Refusal } from '#platform/ports/refusal.ts'
import { streamCommand } from '../../system/run-command.ts'
import type { Site } from '../host-context.ts'
import { runAsSite } from '../site-files.ts'
import { limited, readLimited } from './read-limited.ts'

const MOST_ENTRIES = 50_000
const LARGEST_UNPACKED_MEGABYTES = 1000

const unusable = (fault: string): Refusal => new Refusal('bad_archive', `The archive ${fault}.`)

/** Unpacks a zip as the site's user, and gives the name of the one folder that it holds. */
export async function unpackArchive(site: Site, archive: string, folder: string): Promise<string> {
  const unzip = (...flags: string[]): Readable =>
    streamCommand(['unzip', ...flags, archive], { as: site.account })
  const list = (flag: string): Promise<string> => readLimited(unzip('-Z', flag), 16, "The archive's index")
  const names = (await list('-1')).split('\n').filter((name) => name && !name.startsWith('__MACOSX/'))
  if (names.length > MOST_ENTRIES) throw unusable(`has more than ${MOST_ENTRIES} files`)
  if (names.some((name) => /^[/\\]|(^|[/\\])\.\.([/\\]|$)/.test(name)))
    throw unusable('names a file outside its own folder')
  if (/^l/m.test(await list('-s'))) throw unusable('holds a symbolic link')
  const top = names[0]?.split('/')[0] ?? ''
  if (!names.every((name) => name.startsWith(`${top}/`))) throw unusable('does not hold exactly one folder')
  // Measured, because the sizes in its index may lie.
  await pipeline(
    limited(unzip('-p', '-P', ''), LARGEST_UNPACKED_MEGABYTES, 'The unpacked archive'),
    new Writable({ write: (_chunk, _encoding, done) => done() }),
  )
  await runAsSite(site, ['unzip', '-q', '-o', archive, '-d', folder])
  await runAsSite(site, ['chmod', '-R', 'u=rwX,go=rX', folder])
  return top
}

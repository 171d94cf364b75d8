import { Readable } from 'node:stream'
import { Refusal } from '#platform/ports/refusal.ts'
import type { SiteState } from '#platform/ports/web-host.ts'
import { runCommand, streamCommand } from '../system/run-command.ts'
import { LONG } from '../web/workshop.ts'
import type { MailContext } from './layout.ts'

export async function listMessages(
  { at, keeper }: MailContext,
  { key, mail }: SiteState,
  boxId: number,
): Promise<Readable> {
  if (!mail?.boxes.some(({ id }) => id === boxId)) return Readable.from([])
  const [home, options] = [at('boxes', key, `${boxId}`), { ...LONG, as: keeper }]
  await runCommand(['install', '-d', '-m', '700', home], options)
  const messages = ['-type', 'f', '-regex', String.raw`.*/\(cur\|new\)/[^/]*`]
  return streamCommand(['find', home, '-ignore_readdir_race', ...messages, '-printf', '%f\n'], options)
}

/** Unpacked aside and then linked into place, so that Dovecot never sees half of a message. */
export async function importMail(
  { at, keeper }: MailContext,
  { key, mail }: SiteState,
  input: Readable,
): Promise<void> {
  const [folder, options] = [at('boxes', `${key}.import`), { ...LONG, as: keeper }]
  const run = (...command: string[]): Promise<string> => runCommand(command, options)
  await run('rm', '-rf', folder)
  await run('install', '-d', '-m', '700', folder, at('boxes', key))
  try {
    await runCommand(['tar', '--extract', '-C', folder], { ...options, input })
    const ids = (await run('ls', '-A', folder)).split('\n').filter(Boolean)
    // The keeper owns every site's mail, so a link could lead to another's.
    const odd = await run('find', folder, '!', '-type', 'f', '!', '-type', 'd', '-print', '-quit')
    if (odd || !ids.every((name) => mail?.boxes.some(({ id }) => `${id}` === name)))
      throw new Refusal('import_failed', 'The archive holds more than the files of this site’s mailboxes.')
    await run('cp', '--recursive', '--link', '--no-clobber', '-T', folder, at('boxes', key))
  } finally {
    await run('rm', '-rf', folder)
  }
}

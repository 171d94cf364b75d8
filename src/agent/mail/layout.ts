import { mkdtemp, chmod, rm, symlink } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { MailPorts } from '#platform/ports/web-host-mail.ts'
import { packagedAccount } from '../system/accounts.ts'
import type { Closers } from '../system/closers.ts'
import { ensureFolder } from '../system/folders.ts'
import { runCommand, type Account } from '../system/run-command.ts'

/** What each of the mail daemons is given. */
export interface MailContext {
  /** A path in the mail folder. */
  at: (...parts: string[]) => string
  local: boolean
  ports: MailPorts
  postfix: Account
  dovecot: Account
  signer: Account
  /** Owns every box. */
  keeper: Account
}

const LONGEST_ROOT = 70
const QUEUES = 'incoming active deferred defer bounce trace flush hold corrupt saved private'.split(' ')

/** The daemons split settings at spaces, and a socket's path is short. A link gets around both. */
async function plainPathTo(folder: string, closers: Closers): Promise<string> {
  if (!folder.includes(' ') && folder.length <= LONGEST_ROOT) return folder
  const holder = await mkdtemp(join(tmpdir(), 'porthole-mail-'))
  closers.add(() => rm(holder, { recursive: true, force: true }))
  await chmod(holder, 0o711)
  await symlink(folder, join(holder, 'mail'))
  return join(holder, 'mail')
}

export async function openMailFolder(
  folder: string,
  settings: Pick<MailContext, 'local' | 'ports'>,
  closers: Closers,
): Promise<MailContext> {
  const [postfix, dovecot] = [await packagedAccount('postfix'), await packagedAccount('dovecot')]
  const postdrop = Number((await runCommand(['getent', 'group', 'postdrop'])).split(':')[2])
  const keeper = await packagedAccount('mail')
  const signer = { uid: (await packagedAccount('opendkim')).uid, gid: postfix.gid }
  const root = await plainPathTo(folder, closers)
  const at = (...parts: string[]): string => join(root, ...parts)

  for (const open of ['postfix', 'queue', 'queue/pid']) await ensureFolder(at(open), 0o755)
  for (const name of QUEUES) await ensureFolder(at('queue', name), 0o700, postfix)
  await ensureFolder(at('queue/maildrop'), 0o730, { uid: postfix.uid, gid: postdrop })
  await ensureFolder(at('queue/public'), 0o710, { uid: postfix.uid, gid: postdrop })
  await ensureFolder(at('postfix-data'), 0o700, postfix)
  await ensureFolder(at('tls'), 0o700)
  await ensureFolder(at('users'), 0o750, { uid: 0, gid: dovecot.gid })
  await ensureFolder(at('sieve'), 0o750, { uid: 0, gid: keeper.gid })
  await ensureFolder(at('boxes'), 0o700, keeper)
  await ensureFolder(at('dkim'), 0o710, { uid: 0, gid: postfix.gid })
  await ensureFolder(at('dkim-run'), 0o750, signer)
  return { ...settings, at, postfix, dovecot, signer, keeper }
}

import { join } from 'node:path'
import type { Site } from '../web/host-context.ts'
import type { HostLayout } from '../web/layout.ts'

export function sendmailSocket(layout: HostLayout, key: string): string {
  return join(layout.sockets, `${key}.mail`)
}

/** PHP's `sendmail_path`, for a live site that has mail. */
export function sendmailOf(layout: HostLayout, { state }: Site): string | undefined {
  if (!state.mail || state.preview) return undefined
  const script = join(layout.root, 'mail/sendmail.php')
  // PHP-FPM puts its own prefix before a command that is no absolute path.
  return `/usr/bin/env php${state.php.version} -n '${script}' '${sendmailSocket(layout, state.key)}' -t`
}

import { chown } from 'node:fs/promises'
import { isListening } from '../system/answers.ts'
import { startDaemon, type Daemon, type DaemonSurroundings } from '../system/daemon.ts'
import { sendSignal } from '../system/processes.ts'
import { writeIfChanged } from '../web/access/login-daemon.ts'
import { keepOnly } from './keep-only.ts'
import type { MailContext } from './layout.ts'
import type { MailSite } from './routing.ts'

export interface Signer {
  serve(sites: MailSite[]): Promise<void>
  stop(): Promise<void>
}

/** OpenDKIM. It signs by the From line, which the agent's own filter has checked by then. */
export function createSigner(host: DaemonSurroundings, { at, signer }: MailContext): Signer {
  const config = `# Written by the Porthole agent, which overwrites any change.
Mode s
Background no
Syslog no
UMask 007
Socket local:${at('dkim-run/socket')}
KeyTable file:${at('dkim/keys')}
SigningTable file:${at('dkim/senders')}
Canonicalization relaxed/relaxed
OversignHeaders From
RequireSafeKeys no
`
  let daemon: Daemon | undefined
  let served: string | undefined

  return {
    async serve(sites) {
      const keyFile = (site: MailSite): string => at('dkim', `${site.key}.pem`)
      const table = (value: (domain: string, site: MailSite) => string): string =>
        sites.flatMap((site) => site.domains.map((domain) => `${domain} ${value(domain, site)}\n`)).join('')
      const keys = table((domain, site) => `${domain}:${site.key}:${keyFile(site)}`)
      const files = new Map([
        [at('dkim/opendkim.conf'), config],
        [at('dkim/keys'), keys],
        [at('dkim/senders'), table((domain) => domain)],
        ...sites.map((site) => [keyFile(site), site.mail.signingKey] as const),
      ])
      for (const [file, text] of files) {
        await writeIfChanged(file, text)
        await chown(file, signer.uid, signer.gid)
      }
      await keepOnly(at('dkim'), [...files.keys()])
      if (daemon && served !== keys) sendSignal(await daemon.ready(), 'SIGUSR1')
      served = keys
      daemon ??= await startDaemon(host, {
        name: 'opendkim',
        command: ['opendkim', '-f', '-x', at('dkim/opendkim.conf')],
        as: signer,
        // It holds nothing, and takes five seconds to heed a gentler signal.
        stopSignal: 'SIGKILL',
        isReady: () => isListening(at('dkim-run/socket')),
      })
    },
    stop: async () => daemon?.stop(),
  }
}

import { hostname } from 'node:os'
import { isListening } from '../system/answers.ts'
import { startDaemon, type Daemon, type DaemonSurroundings } from '../system/daemon.ts'
import { runCommand } from '../system/run-command.ts'
import { writeIfChanged } from '../web/access/login-daemon.ts'
import { FALLBACK_CERTIFICATE, type NamedCertificate } from './certificates.ts'
import type { MailContext } from './layout.ts'
import { STORE_DOMAIN, type MailSite } from './routing.ts'

const POSTFIX_MASTER = '/usr/lib/postfix/sbin/master'
export const MILTER_SOCKET = 'queue/private/rules'
const MESSAGE_MEGABYTES = 50

export function mailHostName({ local }: MailContext): string {
  if (local) return 'mail.localhost'
  return hostname().includes('.') ? hostname() : `${hostname()}.localdomain`
}

function mainConfig(mail: MailContext): string {
  const { at, local } = mail
  return `# Written by the Porthole agent, which overwrites any change.
compatibility_level = 3.6
queue_directory = ${at('queue')}
data_directory = ${at('postfix-data')}
maillog_file = /dev/stdout
myhostname = ${mailHostName(mail)}
smtpd_banner = $myhostname ESMTP
inet_interfaces = ${local ? '127.0.0.1' : 'all'}
inet_protocols = ipv4
mydestination =
mynetworks =
relay_domains =
alias_maps =
alias_database =
local_recipient_maps =
local_transport = error:5.1.1 There is no such address here
default_transport = ${local ? 'nowhere:5.7.1 A local host sends no mail to the outside' : 'smtp'}
transport_maps = inline:{ .${STORE_DOMAIN}=lmtp:unix:private/store }
authorized_submit_users = root
message_size_limit = ${MESSAGE_MEGABYTES * 1024 * 1024}
mailbox_size_limit = 0
smtputf8_enable = no
disable_vrfy_command = yes
allow_percent_hack = no
swap_bangpath = no
local_header_rewrite_clients =
smtpd_peername_lookup = ${local ? 'no' : 'yes'}
smtpd_helo_required = yes
smtpd_forbid_bare_newline = yes
smtpd_relay_restrictions = check_recipient_access hash:${at('postfix/domains')}, reject_unauth_destination
smtpd_recipient_restrictions = reject_non_fqdn_recipient
smtpd_tls_security_level = may
smtpd_tls_chain_files = ${at(FALLBACK_CERTIFICATE)}
tls_server_sni_maps = hash:${at('postfix/certificates')}
smtp_tls_security_level = may
smtpd_sasl_type = dovecot
smtpd_sasl_path = private/logins
milter_default_action = tempfail
smtpd_milters = unix:private/rules
non_smtpd_milters = unix:${at('dkim-run/socket')}
`
}

function masterConfig(mail: MailContext): string {
  const { ports } = mail
  return `${ports.smtp} inet n - n - - smtpd
  -o milter_macro_daemon_name=incoming
${ports.submission} inet n - n - - smtpd
  -o milter_macro_daemon_name=submitted
  -o smtpd_tls_security_level=encrypt
  -o smtpd_sasl_auth_enable=yes
  -o smtpd_relay_restrictions=permit_sasl_authenticated,reject
  -o smtpd_milters=unix:private/rules,$non_smtpd_milters
# Told neither this machine's name nor its addresses, it follows an MX record that leads back here like any other.
smtp unix - - n - - smtp
  -o inet_interfaces=loopback-only
  -o smtp_helo_name=${mailHostName(mail)}
  -o myhostname=sender.invalid
lmtp unix - - n - - lmtp
pickup unix n - n 60 1 pickup
cleanup unix n - n - 0 cleanup
qmgr unix n - n 300 1 qmgr
tlsmgr unix - - n 1000? 1 tlsmgr
rewrite unix - - n - - trivial-rewrite
bounce unix - - n - 0 bounce
defer unix - - n - 0 bounce
trace unix - - n - 0 bounce
flush unix n - n 1000? 0 flush
proxymap unix - - n - - proxymap
showq unix n - n - - showq
error unix - - n - - error
# Under its own name, smtpd would refuse each address before the agent's filter has said where it leads.
nowhere unix - - n - - error
retry unix - - n - - error
discard unix - - n - - discard
anvil unix - - n - 1 anvil
scache unix - - n - 1 scache
postlog unix-dgram n - n - 1 postlogd
`
}

export interface Postfix {
  serve(sites: MailSite[], certificates: NamedCertificate[]): Promise<void>
  stop(): Promise<void>
}

/** Its processes notice a changed table by themselves, so it is never reloaded. */
export function createPostfix(host: DaemonSurroundings, mail: MailContext): Postfix {
  const { at } = mail
  const tables = new Map<string, string>()
  let daemon: Daemon | undefined

  async function configure(): Promise<void> {
    await writeIfChanged(at('postfix/main.cf'), mainConfig(mail), 0o644)
    await writeIfChanged(at('postfix/master.cf'), masterConfig(mail), 0o644)
  }

  async function writeTable(file: string, lines: string[], flags: string[] = []): Promise<void> {
    const text = lines.map((line) => `${line}\n`).join('')
    if (tables.get(file) === text) return
    await writeIfChanged(file, text)
    await runCommand(['postmap', '-c', at('postfix'), ...flags, `hash:${file}`])
    tables.set(file, text)
  }

  return {
    async serve(sites, certificates) {
      await configure()
      const taken = sites.flatMap((site) => (site.mail.localDelivery ? site.domains : []))
      await writeTable(
        at('postfix/domains'),
        taken.map((domain) => `${domain} OK`),
      )
      // This table holds the keys themselves, and gets its source's mode.
      await writeTable(
        at('postfix/certificates'),
        certificates.map(({ domain, file }) => `${domain} ${file}`),
        ['-F'],
      )
      daemon ??= await startDaemon(host, {
        name: 'postfix',
        command: [POSTFIX_MASTER, '-c', at('postfix'), '-s'],
        stopSignal: 'SIGTERM',
        prepare: configure,
        isReady: () => isListening(at('queue/private/scache')),
      })
    },
    stop: async () => daemon?.stop(),
  }
}

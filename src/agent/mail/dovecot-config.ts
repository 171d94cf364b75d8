import type { MailState } from '#platform/ports/web-host-mail.ts'
import { phpVersions } from '../system/programs.ts'
import { FALLBACK_CERTIFICATE, type NamedCertificate } from './certificates.ts'
import type { MailContext } from './layout.ts'
import { mailHostName } from './postfix.ts'
import type { MailSite } from './routing.ts'

export const QUOTA_SOCKET = 'dovecot/quota-status'
export const REPLY_SOCKET = 'replies.sock'
const DAYS_BETWEEN_REPLIES = 7

export function dovecotConfig(mail: MailContext, certificates: NamedCertificate[]): string {
  const { at, keeper, local, ports } = mail
  const forPostfix = (name: string): string =>
    `unix_listener ${at('queue/private', name)} {\n    mode = 0600\n    user = postfix\n  }`
  const folders = ['Drafts', 'Sent', 'Junk', 'Trash'].map(
    (name) => `  mailbox ${name} {\n    special_use = \\${name}\n    auto = subscribe\n  }\n`,
  )
  const named = certificates.map(
    ({ domain, file }) => `local_name ${domain} {\n  ssl_cert = <${file}\n  ssl_key = <${file}\n}\n`,
  )
  return `# Written by the Porthole agent, which overwrites any change.
base_dir = ${at('dovecot')}
state_dir = ${at('dovecot-state')}
log_path = /dev/stderr
protocols = imap lmtp
listen = ${local ? '127.0.0.1' : '*'}
hostname = ${mailHostName(mail)}
postmaster_address = postmaster@${mailHostName(mail)}
login_greeting = Ready.
ssl = required
ssl_min_protocol = TLSv1.2
ssl_cert = <${at(FALLBACK_CERTIFICATE)}
ssl_key = <${at(FALLBACK_CERTIFICATE)}
default_client_limit = 2000
auth_mechanisms = plain login
mail_uid = ${keeper.uid}
mail_gid = ${keeper.gid}
first_valid_uid = ${keeper.uid}
mail_location = maildir:~/Maildir
# zlib reads the compressed messages of imported boxes.
mail_plugins = quota zlib
mailbox_list_index = yes
lmtp_hdr_delivery_address = none
sendmail_path = /usr/bin/php${phpVersions().at(-1)} -n ${at('sendmail.php')} ${at(REPLY_SOCKET)}
passdb {
  driver = passwd-file
  args = ${at('users/logins')}
}
userdb {
  driver = passwd-file
  args = ${at('users/boxes')}
}
namespace inbox {
  inbox = yes
${folders.join('')}}
protocol imap {
  mail_plugins = quota zlib imap_quota
}
protocol lmtp {
  mail_plugins = quota zlib sieve
}
plugin {
  sieve_user_log = ~/sieve.log
  quota = count:Mailbox
  quota_vsizes = yes
  # The message that crosses the limit is let in, so that a box is either full or takes mail.
  quota_grace = 50M
  quota_status_success = DUNNO
  quota_status_nouser = DUNNO
  quota_status_overquota = FULL
}
service imap-login {
  chroot =
  process_limit = 1000
  inet_listener imap {
    port = 0
  }
  inet_listener imaps {
    port = ${ports.imap}
  }
}
service anvil {
  chroot =
}
service auth {
  ${forPostfix('logins')}
  unix_listener auth-userdb {
    mode = 0600
    user = mail
  }
}
service lmtp {
  ${forPostfix('store')}
  unix_listener lmtp {
    mode = 0
  }
}
service quota-status {
  executable = quota-status -p postfix
  client_limit = 1
  unix_listener quota-status {
    mode = 0600
  }
}
${named.join('')}`
}

const quoted = (text: string): string =>
  `"${text
    .replace(/["\\]/g, '\\$&')
    .replace(/\r\n?|\n/g, '\r\n')
    .replaceAll('\0', '')}"`

/** Sieve itself answers no bounce, list, bulk mail or other automatic reply (RFC 5230). */
export function responderScript(site: MailSite, responder: MailState['responders'][number]): string {
  const { name, subject, text } = responder
  const addresses = site.domains.map((domain) => quoted(`${name}@${domain}`))
  return `require "vacation";
vacation :days ${DAYS_BETWEEN_REPLIES} :from ${quoted(`${name}@${site.mail.domain}`)}${subject && ` :subject ${quoted(subject)}`}
  :addresses [${addresses.join(', ')}] ${quoted(text)};
${site.mail.boxes.some((box) => box.name === name) ? 'keep' : 'discard'};
`
}

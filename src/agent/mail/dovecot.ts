import { createHash } from 'node:crypto'
import { connect } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import type { BoxUse } from '#platform/ports/web-host-mail.ts'
import { isListening } from '../system/answers.ts'
import { startDaemon, type Daemon, type DaemonSurroundings } from '../system/daemon.ts'
import { sendSignal } from '../system/processes.ts'
import { runCommand } from '../system/run-command.ts'
import { readText } from '../system/state-file.ts'
import { writeIfChanged } from '../web/access/login-daemon.ts'
import type { NamedCertificate } from './certificates.ts'
import { dovecotConfig, QUOTA_SOCKET, responderScript } from './dovecot-config.ts'
import { keepOnly } from './keep-only.ts'
import type { MailContext } from './layout.ts'
import { storeAddress, type MailSite } from './routing.ts'

export interface Dovecot {
  serve(sites: MailSite[], certificates: NamedCertificate[]): Promise<void>
  measure(site: MailSite): Promise<BoxUse[]>
  isFull: (storeAddress: string) => Promise<boolean>
  stop(): Promise<void>
}

interface Store {
  address: string
  home: string
  quotaBytes: number | null
  script: { file: string; text: string } | undefined
}

/** One for each box, and one that keeps nothing for each autoresponder without a box. */
function storesOf({ at }: MailContext, site: MailSite): Store[] {
  const { boxes, responders } = site.mail
  return [...new Set([...boxes, ...responders].map(({ name }) => name))].map((name) => {
    const [box, responder] = [
      boxes.find((one) => one.name === name),
      responders.find((one) => one.name === name),
    ]
    const text = responder && responderScript(site, responder)
    return {
      address: storeAddress(site, name),
      home: at('boxes', site.key, box ? `${box.id}` : `responder-${responder?.id}`),
      quotaBytes: box?.quotaBytes ?? null,
      script: text
        ? { file: at('sieve', `${createHash('sha256').update(text).digest('hex')}.sieve`), text }
        : undefined,
    }
  })
}

function storeLine({ address, home, quotaBytes, script }: Store): string {
  const sieve = script ? ` userdb_sieve=file:${script.file};bindir=~/sieve` : ''
  return `${address}:::::${home}::userdb_quota_rule=*:bytes=${quotaBytes ?? 0}${sieve}\n`
}

const schemeOf = (hash: string): string => (hash.startsWith('$argon2id$') ? 'ARGON2ID' : 'CRYPT')

function loginLines(site: MailSite): string[] {
  return (site.suspended ? [] : site.mail.boxes).flatMap(({ name, passwordHash }) =>
    site.domains.map(
      (domain) =>
        `${name}@${domain}:{${schemeOf(passwordHash)}}${passwordHash}::::::user=${storeAddress(site, name)}\n`,
    ),
  )
}

export function createDovecot(host: DaemonSurroundings, mail: MailContext): Dovecot {
  const { at } = mail
  const configFile = at('users/dovecot.conf')
  const doveadm = ['doveadm', '-c', configFile]
  let daemon: Daemon | undefined
  let passwords = new Map<string, string>()

  async function write(file: string, text: string, mode: number): Promise<boolean> {
    const isNew = (await readText(file)) !== text
    await writeIfChanged(file, text, mode)
    return isNew
  }

  /** A mail program stays signed in for days, so a changed password alone would not shut it out. */
  async function endStaleSessions(sites: MailSite[]): Promise<void> {
    const before = passwords
    passwords = new Map(
      sites.flatMap((site) =>
        (site.suspended ? [] : site.mail.boxes).map((box) => [
          storeAddress(site, box.name),
          box.passwordHash,
        ]),
      ),
    )
    const NOBODY_SIGNED_IN = 68
    for (const [address, hash] of before)
      if (passwords.get(address) !== hash)
        await runCommand([...doveadm, 'kick', address], { accept: [0, NOBODY_SIGNED_IN] })
  }

  return {
    async serve(sites, certificates) {
      const stores = sites.flatMap((site) => storesOf(mail, site))
      const scripts = stores.flatMap(({ script }) => script ?? [])
      for (const { file, text } of scripts) await writeIfChanged(file, text, 0o644)
      const changed = [
        await write(at('users/boxes'), stores.map(storeLine).join(''), 0o644),
        await write(at('users/logins'), sites.flatMap(loginLines).join(''), 0o644),
      ]
      if ((await write(configFile, dovecotConfig(mail, certificates), 0o600)) && daemon)
        sendSignal(await daemon.ready(), 'SIGHUP')
      daemon ??= await startDaemon(host, {
        name: 'dovecot',
        command: ['dovecot', '-F', '-c', configFile],
        stopSignal: 'SIGTERM',
        isReady: () => isListening(at('dovecot/auth-userdb')),
      })
      // Dovecot looks at these files once a second, and tells their versions apart by whole seconds.
      if (changed.includes(true)) await sleep(1020 - (Date.now() % 1000))
      await endStaleSessions(sites)
      await keepOnly(
        at('sieve'),
        scripts.map(({ file }) => file),
      )
      for (const site of sites)
        await keepOnly(
          at('boxes', site.key),
          storesOf(mail, site).map(({ home }) => home),
        )
    },

    async measure(site) {
      const { boxes } = site.mail
      if (boxes.length === 0) return []
      const table = await runCommand([...doveadm, '-f', 'tab', 'quota', 'get', '-u', storeAddress(site, '*')])
      const rows = table.split('\n').map((line) => line.split('\t'))
      return boxes.flatMap(({ id, name }) => {
        const row = rows.find(([user, , type]) => user === storeAddress(site, name) && type === 'STORAGE')
        return row ? { id, bytes: Number(row[3]) * 1024 } : []
      })
    },

    // Without an answer the message is taken, and delivery has the last word.
    isFull: (address) =>
      new Promise((resolve) => {
        const socket = connect(at(QUOTA_SOCKET)).setTimeout(10_000, () => socket.destroy())
        socket.on('error', () => {}).on('close', () => resolve(false))
        socket.once('data', (answer) => {
          resolve(answer.includes('action=FULL'))
          socket.destroy()
        })
        socket.write(`recipient=${address}\nsize=1\n\n`)
      }),

    stop: async () => daemon?.stop(),
  }
}

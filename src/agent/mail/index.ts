import { once } from 'node:events'
import { chown, rm } from 'node:fs/promises'
import type { Server } from 'node:net'
import { join } from 'node:path'
import { Refusal } from '#platform/ports/refusal.ts'
import { mailPortsSchema, type MailPorts, type SiteMail } from '#platform/ports/web-host-mail.ts'
import { createClosers } from '../system/closers.ts'
import { messageOf } from '../system/errors.ts'
import { ensureFolder } from '../system/folders.ts'
import { choosePort } from '../system/free-port.ts'
import { missingFor } from '../system/programs.ts'
import { createQueues } from '../system/queues.ts'
import { readStateFile, writeStateFile } from '../system/state-file.ts'
import { writeIfChanged } from '../web/access/login-daemon.ts'
import type { HostContext, Site } from '../web/host-context.ts'
import { removeOldCertificates, writeCertificates } from './certificates.ts'
import { REPLY_SOCKET } from './dovecot-config.ts'
import { createDovecot, type Dovecot } from './dovecot.ts'
import { openMailFolder, type MailContext } from './layout.ts'
import { mailRules, type MailRules } from './mail-rules.ts'
import { importMail, listMessages } from './maildirs.ts'
import { createMilter } from './milter.ts'
import { createPostfix, MILTER_SOCKET, type Postfix } from './postfix.ts'
import type { MailSite } from './routing.ts'
import { openSendmailSocket, SENDMAIL_SCRIPT, type Door } from './sendmail.ts'
import { createSigner, type Signer } from './signer.ts'
import { sendmailSocket } from './site-sendmail.ts'

export interface HostMail {
  operations: SiteMail
  /** Never rejects: mail that cannot start must not keep sites from being served. */
  refresh(): Promise<void>
  /** Deletes the mail of a site that is no longer among the host's. */
  drop(siteKey: string): Promise<void>
  stop: () => Promise<void>
}

interface Daemons {
  context: MailContext
  rules: MailRules
  dovecot: Dovecot
  signer: Signer
  postfix: Postfix
}

async function settlePorts(file: string, local: boolean): Promise<MailPorts> {
  if (!local) return { smtp: 25, submission: 587, imap: 993 }
  const kept = await readStateFile(file, mailPortsSchema)
  const choose = (name: keyof MailPorts): Promise<number> => choosePort('127.0.0.1', kept?.[name])
  const ports = {
    smtp: await choose('smtp'),
    submission: await choose('submission'),
    imap: await choose('imap'),
  }
  await writeStateFile(file, ports)
  return ports
}

/** Postfix, Dovecot and OpenDKIM, which start when the first site has mail. */
export async function openMail(
  host: HostContext,
  sites: { all: () => Site[]; find: (key: string) => Site },
): Promise<HostMail> {
  const { local } = host
  const folder = join(host.layout.root, 'mail')
  await ensureFolder(folder, 0o711)
  const ports = await settlePorts(join(folder, 'ports.json'), local)
  const report = (error: unknown): void => host.log.error({ reason: messageOf(error) }, 'Mail failed')
  const [closers, queues] = [createClosers(report), createQueues()]
  const obstacle = (): string | null =>
    host.accounts.isolated ? missingFor('mail') : 'The host’s agent must run as root for this.'
  const withMail = (): MailSite[] =>
    sites.all().flatMap(({ state }) => (state.mail ? { ...state, mail: state.mail } : []))
  let daemons: Daemons | undefined
  let served = ''
  const phpSockets = new Map<string, Server>()

  async function open(): Promise<Daemons> {
    const context = await openMailFolder(folder, { local, ports }, closers)
    const dovecot = createDovecot(host, context)
    const [signer, postfix] = [createSigner(host, context), createPostfix(host, context)]
    const rules = mailRules({ sites: withMail, local, isFull: dovecot.isFull })
    const milter = createMilter((macros) => {
      if (macros.get('{daemon_name}') === 'submitted')
        return rules.submitted(macros.get('{auth_authen}') ?? '')
      return rules.incoming()
    }, report)
    const socket = context.at(MILTER_SOCKET)
    await rm(socket, { force: true })
    await once(milter.listen(socket), 'listening')
    closers.add(() => Promise.resolve(milter.close()))
    await chown(socket, context.postfix.uid, context.postfix.gid)
    for (const daemon of [dovecot, signer, postfix]) closers.add(() => daemon.stop())
    await writeIfChanged(context.at('sendmail.php'), SENDMAIL_SCRIPT, 0o644)
    const replies = { path: context.at(REPLY_SOCKET), owner: context.keeper }
    const server = await openSendmailSocket(
      context,
      replies,
      () => ({ filter: rules.automatic(), author: '' }),
      report,
    )
    closers.add(() => Promise.resolve([server, ...phpSockets.values()].map((one) => one.close())))
    return { context, rules, dovecot, signer, postfix }
  }

  async function servePhp({ context, rules }: Daemons, wanted: MailSite[]): Promise<void> {
    for (const [key, server] of phpSockets) {
      if (wanted.some((site) => site.key === key)) continue
      server.close()
      phpSockets.delete(key)
    }
    for (const { key } of wanted.filter((site) => !phpSockets.has(site.key))) {
      const socket = { path: sendmailSocket(host.layout, key), owner: sites.find(key).account }
      const door = (): Door => ({
        filter: rules.fromPhp(key),
        author: `noreply@${sites.find(key).state.mail?.domain}`,
      })
      phpSockets.set(key, await openSendmailSocket(context, socket, door, report))
    }
  }

  const serve = (): Promise<void> =>
    queues.run('mail', async () => {
      const wanted = withMail()
      const digest = JSON.stringify(
        wanted.map((one) => [one.key, one.domains, one.suspended, one.tls, one.mail]),
      )
      if (digest === served || (!daemons && (wanted.length === 0 || obstacle()))) return
      served = ''
      const { context, dovecot, signer, postfix } = (daemons ??= await open())
      const certificates = await writeCertificates(context, wanted)
      await dovecot.serve(wanted, certificates)
      await signer.serve(wanted)
      await postfix.serve(wanted, certificates)
      await servePhp(daemons, wanted)
      await removeOldCertificates(context, certificates)
      served = digest
    })
  async function running(): Promise<MailContext> {
    await serve()
    if (!daemons) throw new Refusal('package_missing', obstacle() ?? 'This site has no mailbox.')
    return daemons.context
  }
  const refresh = (): Promise<void> => serve().catch(report)

  return {
    refresh,
    async drop(key) {
      await refresh()
      await rm(join(folder, 'boxes', key), { recursive: true, force: true })
    },
    stop: () => queues.run('mail', closers.closeAll),
    operations: {
      describeMail: () => Promise.resolve({ obstacle: obstacle(), ports }),
      async confirmMail(key) {
        const reason = sites.find(key).state.mail && obstacle()
        if (reason) throw new Refusal('package_missing', reason)
        await serve()
      },
      listMessages: async (key, boxId) => listMessages(await running(), sites.find(key).state, boxId),
      importMail: async (key, archive) => importMail(await running(), sites.find(key).state, archive),
      async measureBoxes(key) {
        const { state } = sites.find(key)
        return state.mail && daemons ? daemons.dovecot.measure({ ...state, mail: state.mail }) : []
      },
    },
  }
}

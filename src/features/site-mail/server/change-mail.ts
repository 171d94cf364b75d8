import { generateKeyPair } from 'node:crypto'
import { promisify } from 'node:util'
import * as z from 'zod'
import {
  applyStep,
  askHost,
  changeableSite,
  domainsOf,
  mailDomainOf,
  mailState,
  reachSite,
  startSiteTask,
  unlessUnreachable,
  type SiteRow,
} from '#features/sites/server/index.ts'
import type { AuditDetails } from '#platform/audit.ts'
import type { BeforeTransaction } from '#platform/http/route.ts'
import { defineTask } from '#platform/tasks/task.ts'
import type { Work } from '#platform/work.ts'
import { ApiError, conflict, invalid } from '#shared/api/errors.ts'
import type { Task } from '#shared/api/live.ts'
import { toAsciiName } from '#shared/domain-name.ts'
import { mostOfEach } from '../contract.ts'
import { t } from './messages.ts'

/** Half of what a request to a host may carry. */
const mostStateBytes = 500_000

const kinds = { mail_boxes: 'mailbox', mail_aliases: 'alias', mail_responders: 'autoresponder' } as const
export type AddressTable = keyof typeof kinds
export const addressTables: AddressTable[] = ['mail_boxes', 'mail_aliases', 'mail_responders']

export const changeMailTask = defineTask({
  action: 'site-mail.change',
  resource: 'services',
  input: z.object({ siteId: z.int() }),
  steps: [
    applyStep,
    {
      name: 'confirm',
      title: 'Check the mail server',
      deadlineSeconds: 130,
      async run(context, { siteId }) {
        const { site, host } = await reachSite(context, siteId)
        if (!site.removed_at) await host.confirmMail(site.key, context.signal)
      },
    },
  ],
})

/** For a route's `prepare`. A host that is down gets the change later. */
export async function requireMailHost(call: BeforeTransaction & { params: { id: number } }): Promise<void> {
  const service = await askHost(call, (host) => host.describeMail()).catch(unlessUnreachable)
  if (service?.obstacle) throw conflict('mail_unavailable', service.obstacle)
}

export async function ensureMail({ db, secrets }: Work, site: SiteRow): Promise<void> {
  if (await db.selectFrom('site_mail').select('site_id').where('site_id', '=', site.id).executeTakeFirst())
    return
  const { publicKey, privateKey } = await promisify(generateKeyPair)('rsa', { modulusLength: 2048 })
  await db
    .insertInto('site_mail')
    .values({
      site_id: site.id,
      client_id: site.client_id,
      sealed_signing_key: secrets.seal(privateKey.export({ type: 'pkcs8', format: 'pem' }).toString()),
      public_key: publicKey.export({ type: 'spki', format: 'der' }).toString('base64'),
    })
    .execute()
}

export async function startMailChange(work: Work, site: SiteRow, title: string): Promise<Task> {
  if (Buffer.byteLength(JSON.stringify((await mailState(work, site)) ?? '')) > mostStateBytes)
    throw conflict(
      'too_much_mail',
      'A site’s addresses, members and replies can take 500 KB in all. Remove some first.',
    )
  return startSiteTask(work, changeMailTask, site, title, { siteId: site.id })
}

export function withEmail<Row extends { username: string }>(
  site: SiteRow,
  row: Row,
): Row & { email: string } {
  return { ...row, email: `${row.username}@${mailDomainOf(site)}` }
}

export async function usernames({ db }: Work, table: AddressTable, siteId: number): Promise<string[]> {
  const rows = await db.selectFrom(table).select('username').where('site_id', '=', siteId).execute()
  return rows.map(({ username }) => username)
}

export interface AddressCall {
  work: Work
  params: { id: number }
  body: { username: string }
  note: (details: AuditDetails) => void
}

export interface OpenAddress {
  site: SiteRow
  row: { client_id: number; site_id: number; username: string }
  /** Has the host follow, under a title such as "Add the alias sales@example.com". */
  finish: (verb: 'Add' | 'Change' | 'Delete') => Promise<Task>
}

/** Locks the site, and checks that the name is free, or that it is there. */
export async function openAddress(
  { work, params, body, note }: AddressCall,
  table: AddressTable,
  expected: 'new' | 'existing',
): Promise<OpenAddress> {
  const site = await changeableSite(work, params.id)
  const [username = '', domain] = body.username.split('@')
  if (domain && !domainsOf(site).includes(toAsciiName(domain) ?? ''))
    throw invalid({ username: `${domain} is not one of this site’s domains` })
  const held = await usernames(work, table, site.id)
  if (expected === 'existing' && !held.includes(username))
    throw new ApiError(404, 'not_found', t(`${kinds[table]}.missing`))
  if (expected === 'new') {
    const taken = t(`${kinds[table]}.taken`)
    if (held.includes(username)) throw conflict('address_exists', `username: ${taken}`, { username: taken })
    if (held.length >= mostOfEach)
      throw conflict('too_many_addresses', `A site can have ${mostOfEach} of these.`)
    await ensureMail(work, site)
  }
  note({ username })
  const { email } = withEmail(site, { username })
  return {
    site,
    row: { client_id: site.client_id, site_id: site.id, username },
    finish: (verb) => startMailChange(work, site, t(`${kinds[table]}.${verb}`, { email })),
  }
}

export async function removeAddress(call: AddressCall, table: AddressTable): Promise<{ task: Task }> {
  const { row, finish } = await openAddress(call, table, 'existing')
  await call.work.db
    .deleteFrom(table)
    .where('site_id', '=', row.site_id)
    .where('username', '=', row.username)
    .execute()
  return { task: await finish('Delete') }
}

// Addresses that come from another host. One that the site has stays as it is. The caller has the host follow.
import type { SiteRow } from '#features/sites/server/index.ts'
import { randomToken } from '#platform/secrets.ts'
import type { Work } from '#platform/work.ts'
import { invalid } from '#shared/api/errors.ts'
import { addressList, usernameField } from '../addresses.ts'
import { hashMailPassword } from './boxes.ts'
import { ensureMail, openAddress, type AddressTable, type OpenAddress } from './change-mail.ts'
import { checkTargets } from './forwarding.ts'

async function idOf(
  { db }: Work,
  table: AddressTable,
  site: SiteRow,
  name: string,
): Promise<number | undefined> {
  const rows = db.selectFrom(table).select('id').where('site_id', '=', site.id)
  return (await rows.where('username', '=', name).executeTakeFirst())?.id
}

function openNew(work: Work, table: AddressTable, site: SiteRow, name: string): Promise<OpenAddress> {
  const { data: username, error } = usernameField.safeParse(name)
  if (error) throw invalid({ username: error.issues[0]?.message ?? '' })
  return openAddress({ work, params: site, body: { username }, note: () => {} }, table, 'new')
}

/** Without a `hash`, nobody can sign in until the box gets a password. */
export async function adoptBox(
  work: Work,
  site: SiteRow,
  box: { name: string; hash: string | undefined; megabytes: number | null },
): Promise<{ id: number; isNew: boolean }> {
  const held = await idOf(work, 'mail_boxes', site, box.name)
  if (held) return { id: held, isNew: false }
  const { row } = await openNew(work, 'mail_boxes', site, box.name)
  const password_hash = box.hash ?? (await hashMailPassword(randomToken()))
  const { id } = await work.db
    .insertInto('mail_boxes')
    .values({ ...row, password_hash, quota_megabytes: box.megabytes })
    .returning('id')
    .executeTakeFirstOrThrow()
  return { id, isNew: true }
}

/** False if the site has it. */
export async function adoptAlias(
  work: Work,
  site: SiteRow,
  name: string,
  targets: string[],
): Promise<boolean> {
  if (await idOf(work, 'mail_aliases', site, name)) return false
  const { data: members, error } = addressList.safeParse(targets)
  if (error) throw invalid({ members: error.issues[0]?.message ?? '' })
  const open = await openNew(work, 'mail_aliases', site, name)
  await checkTargets(work, open, 'members', members)
  await work.db
    .insertInto('mail_aliases')
    .values({ ...open.row, members })
    .execute()
  return true
}

export async function keepMailElsewhere(work: Work, site: SiteRow): Promise<void> {
  await ensureMail(work, site)
  await work.db
    .updateTable('site_mail')
    .set({ local_delivery: false })
    .where('site_id', '=', site.id)
    .execute()
}

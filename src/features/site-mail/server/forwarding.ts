import { domainsOf } from '#features/sites/server/index.ts'
import type { Call } from '#platform/http/route.ts'
import type { Work } from '#platform/work.ts'
import type { Output } from '#shared/api/endpoint.ts'
import { invalid } from '#shared/api/errors.ts'
import type { addAlias, addResponder } from '../contract.ts'
import { addressTables, openAddress, usernames, withEmail, type OpenAddress } from './change-mail.ts'

/** Mail passed on to one of the site's own addresses that does not exist would vanish. */
export async function checkTargets(
  work: Work,
  { site, row }: OpenAddress,
  field: string,
  targets: string[],
): Promise<void> {
  const names: string[] = []
  for (const table of addressTables) names.push(...(await usernames(work, table, site.id)))
  const hasBox = (await usernames(work, 'mail_boxes', site.id)).includes(row.username)
  for (const target of targets) {
    const [tagged = '', domain = ''] = target.split('@')
    const [name = ''] = tagged.split('+')
    if (!domainsOf(site).includes(domain)) continue
    if (name === row.username && !hasBox) throw invalid({ [field]: `${target} is this address itself` })
    if (!names.includes(name)) throw invalid({ [field]: `This site has no address ${target}. Add it first.` })
  }
}

type Saving<E extends typeof addAlias | typeof addResponder> = Pick<
  Call<E>,
  'work' | 'params' | 'body' | 'note'
>

export async function saveAlias(
  call: Saving<typeof addAlias>,
  expected: 'new' | 'existing',
): Promise<Output<typeof addAlias>> {
  const { members } = call.body
  const open = await openAddress(call, 'mail_aliases', expected)
  await checkTargets(call.work, open, 'members', members)
  const alias = await call.work.db
    .insertInto('mail_aliases')
    .values({ ...open.row, members })
    .onConflict((held) => held.columns(['site_id', 'username']).doUpdateSet({ members }))
    .returningAll()
    .executeTakeFirstOrThrow()
  call.note({ username: alias.username, members })
  return { ...withEmail(open.site, alias), task: await open.finish(expected === 'new' ? 'Add' : 'Change') }
}

export async function saveResponder(
  call: Saving<typeof addResponder>,
  expected: 'new' | 'existing',
): Promise<Output<typeof addResponder>> {
  const { subject, response, copyto } = call.body
  const open = await openAddress(call, 'mail_responders', expected)
  await checkTargets(call.work, open, 'copyto', copyto)
  const responder = await call.work.db
    .insertInto('mail_responders')
    .values({ ...open.row, subject, response, copyto })
    .onConflict((held) => held.columns(['site_id', 'username']).doUpdateSet({ subject, response, copyto }))
    .returningAll()
    .executeTakeFirstOrThrow()
  call.note({ username: responder.username, copyto })
  return {
    ...withEmail(open.site, responder),
    task: await open.finish(expected === 'new' ? 'Add' : 'Change'),
  }
}

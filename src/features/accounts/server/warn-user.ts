import { brandForHost } from '#features/brands/server/index.ts'
import { mailUser } from '#features/notifications/server/index.ts'
import { asSystem, type Work } from '#platform/work.ts'
import { prose } from '#shared/language.ts'
import { t } from './messages.ts'

/** The brand of the user's default account. Needs the system scope. */
export async function brandOfUser(work: Work, userId: number): Promise<number> {
  const home = await work.db
    .selectFrom('users')
    .innerJoin('clients', 'clients.id', 'users.default_client_id')
    .select('clients.brand_id')
    .where('users.id', '=', userId)
    .executeTakeFirst()
  return home?.brand_id ?? (await brandForHost(work.db, '')).id
}

/** Mails a user about a change to how they get in, in case somebody else made it. */
export function warnUser(caller: Work, userId: number, subject: string, text: string): Promise<void> {
  return asSystem(caller, async (work) => {
    const user = await work.db
      .selectFrom('users')
      .select(['email', 'first_name'])
      .where('id', '=', userId)
      .executeTakeFirstOrThrow()
    await mailUser(work, await brandOfUser(work, userId), user, ({ link }) => ({
      subject: prose(subject),
      text: t('warning', { text: prose(text), link: link('/forgot-password') }),
    }))
  })
}

export function warnOfNewPassword(work: Work, userId: number): Promise<void> {
  return warnUser(work, userId, t('passwordSubject'), t('passwordText'))
}

import { asSystem, type Work } from '#platform/work.ts'
import { isLanguage, type Language } from '#shared/language.ts'

interface Habits {
  language: Language
  timeZone?: string | undefined
}

function languageOf(user?: { language: string | null; browser_language: string | null }): Language {
  return [user?.language, user?.browser_language].find(isLanguage) ?? 'en'
}

/** How the user with this address or id reads. Undefined for somebody who has no login yet. */
export async function habitsOf(work: Work, who: string | number): Promise<Habits | undefined> {
  const user = await asSystem(work, ({ db }) =>
    db
      .selectFrom('users')
      .select(['language', 'browser_language', 'time_zone'])
      .where(typeof who === 'string' ? 'email' : 'id', '=', who)
      .where('status', '<>', 'invited')
      .executeTakeFirst(),
  )
  return user && { language: languageOf(user), timeZone: user.time_zone ?? undefined }
}

/** The language of the account's first owner. */
export async function accountLanguage(work: Work, clientId: number): Promise<Language> {
  const owner = await asSystem(work, ({ db }) =>
    db
      .selectFrom('memberships')
      .innerJoin('users', 'users.id', 'memberships.user_id')
      .select(['language', 'browser_language'])
      .where('client_id', '=', clientId)
      .where('is_owner', '=', true)
      .orderBy('memberships.created_at')
      .orderBy('users.id')
      .executeTakeFirst(),
  )
  return languageOf(owner)
}

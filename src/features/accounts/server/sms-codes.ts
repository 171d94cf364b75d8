import { cellInE164 } from '#features/addresses/server/index.ts'
import { brandById } from '#features/brands/server/index.ts'
import { habitsOf, queueText } from '#features/notifications/server/index.ts'
import { inLanguage } from '#platform/languages.ts'
import { randomText } from '#platform/secrets.ts'
import type { Work } from '#platform/work.ts'
import { keyed } from './guesses.ts'
import { t } from './messages.ts'
import { hasCodesLeft, issueCode, redeemCode } from './one-time-codes.ts'
import { brandOfUser } from './warn-user.ts'

// These need the system scope.

/** Each has its own hourly allowance, so a stranger who asks for codes cannot use up the owner's. */
const purposes = { anyone: 'sms-asked', owner: 'sms-owner' }
const minutes = 10

async function numberOf(work: Work, userId: number): Promise<string | undefined> {
  const user = await work.db
    .selectFrom('users')
    .select(['cell', 'country_code'])
    .where('id', '=', userId)
    .executeTakeFirstOrThrow()
  return cellInE164(user.cell, user.country_code)
}

export async function textCode(
  work: Work,
  userId: number,
  askedBy: keyof typeof purposes,
): Promise<'sent' | 'no-number' | 'too-many'> {
  const to = await numberOf(work, userId)
  if (!to) return 'no-number'
  if (!(await hasCodesLeft(work, userId, purposes[askedBy]))) return 'too-many'
  const code = randomText(6, '0123456789')
  const stored = keyed(work, `${userId} ${to} ${code}`)
  await issueCode(work, userId, purposes[askedBy], { hours: minutes / 60, code: stored })
  const brand = await brandById(work.db, await brandOfUser(work, userId))
  const language = (await habitsOf(work, userId))?.language
  await queueText(
    work,
    to,
    inLanguage(language, () => t('smsCode', { code, brand: brand.name, minutes })),
  )
  return 'sent'
}

/** A code is good only while the user's number is the one that it went to. */
export async function redeemSmsCode(work: Work, userId: number, code: string): Promise<boolean> {
  const stored = keyed(work, `${userId} ${await numberOf(work, userId)} ${code}`)
  return (await redeemCode(work, Object.values(purposes), stored)) !== undefined
}

import { brandById, brandUrl } from '#features/brands/server/index.ts'
import { inLanguage } from '#platform/languages.ts'
import { queueMail } from '#platform/mail/outbox.ts'
import type { Work } from '#platform/work.ts'
import type { Values } from '#shared/messages.ts'
import { chooseRecipients, type Audience, type Recipient } from './choose-recipients.ts'
import { t } from './messages.ts'
import { habitsOf } from './readers.ts'
import { reworded, rewordingsOf } from './reword.ts'

/**
 * Writes a mail's subject and the text between its greeting and its signature. It runs for each
 * recipient, in their language, so texts, dates and amounts are made inside it.
 */
export type Letter = (sender: { brand: string; link: (path: string) => string }) => {
  subject: string
  text: string
  replyTo?: string
  references?: string
}

export async function mailUser(
  work: Work,
  brandId: number,
  recipient: Recipient,
  letter: Letter,
  /** For somebody without a login, such as one who is being invited. */
  otherwise = work.cause.language,
): Promise<void> {
  const brand = await brandById(work.db, brandId)
  const link = (path: string): string => brandUrl(brand, work.publicUrl, path)
  const { language = otherwise ?? 'en', timeZone } = (await habitsOf(work, recipient.email)) ?? {}
  const own = await rewordingsOf(work.db, brandId, language)
  const write = <Result>(values: Values, text: () => Result): Result =>
    inLanguage(language, () => reworded(own, values, text), timeZone)
  const common = { brand: brand.name, first_name: recipient.first_name }
  const written = write(common, () => letter({ brand: brand.name, link }))
  const { subject, text, replyTo = brand.support_email, references } = written
  const frame = { name: recipient.first_name, text, brand: brand.name, url: link('/') }
  await queueMail(work, {
    from: { name: brand.name, address: brand.sender_email },
    replyTo,
    references,
    to: recipient.email,
    subject,
    text: write({}, () => t('letter', frame)),
  })
}

/** Mails an account's owners, and the teams that asked for such mail. */
export async function notifyClient(work: Work, audience: Audience, letter: Letter): Promise<void> {
  for (const recipient of await chooseRecipients(work, audience))
    await mailUser(work, audience.brandId, recipient, letter)
}

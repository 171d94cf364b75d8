import { brandById, brandUrl } from '#features/brands/server/index.ts'
import { queueMail } from '#platform/mail/outbox.ts'
import type { Work } from '#platform/work.ts'
import { chooseRecipients, type Audience, type Recipient } from './choose-recipients.ts'
import { t } from './messages.ts'
import { reworded, rewordingsOf } from './reword.ts'

/** Writes a mail's subject and the text between its greeting and its signature. */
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
): Promise<void> {
  const brand = await brandById(work.db, brandId)
  const link = (path: string): string => brandUrl(brand, work.publicUrl, path)
  const own = await rewordingsOf(work.db, brandId)
  const common = { brand: brand.name, first_name: recipient.first_name }
  const written = reworded(own, common, () => letter({ brand: brand.name, link }))
  const { subject, text, replyTo = brand.support_email, references } = written
  const frame = { name: recipient.first_name, text, brand: brand.name, url: link('/') }
  await queueMail(work, {
    from: { name: brand.name, address: brand.sender_email },
    replyTo,
    references,
    to: recipient.email,
    subject,
    text: reworded(own, {}, () => t('letter', frame)),
  })
}

/** Mails an account's owners, and the teams that asked for such mail. */
export async function notifyClient(work: Work, audience: Audience, letter: Letter): Promise<void> {
  for (const recipient of await chooseRecipients(work, audience))
    await mailUser(work, audience.brandId, recipient, letter)
}

import type { Db } from '#platform/db/tables.ts'
import { withWording, type Values } from '#shared/messages.ts'
import type { Rewording } from './tables.ts'
import { templates } from './template-list.ts'

export function rewordingsOf(db: Db, brandId: number, language: string): Promise<Rewording[]> {
  return db
    .selectFrom('mail_templates')
    .select(['name', 'subject', 'text'])
    .where('brand_id', '=', brandId)
    .where('language', '=', language)
    .execute()
}

/** Writes a mail in a brand's own words. A text may use `common`, and the values of the subject before it. */
export function reworded<Result>(rewordings: Rewording[], common: Values, write: () => Result): Result {
  const texts = new Map<string | null, string>()
  for (const { name, subject, text } of rewordings) {
    const template = templates.find((one) => one.name === name)
    if (template) texts.set(template.subjectId, subject).set(template.textId, text)
  }
  const seen = { ...common }
  return withWording((id, values) => {
    Object.assign(seen, values)
    const text = texts.get(id)
    return text === undefined ? undefined : { text, values: seen }
  }, write)
}

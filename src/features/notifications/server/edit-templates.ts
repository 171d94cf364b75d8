import { brandUrl, type Brand } from '#features/brands/server/index.ts'
import { route } from '#platform/http/route.ts'
import { inLanguage } from '#platform/languages.ts'
import type { Work } from '#platform/work.ts'
import { fieldErrors, invalid, notFound } from '#shared/api/errors.ts'
import { fillIn, standardText, type Values } from '#shared/messages.ts'
import * as api from '../contract.ts'
import { placeholdersIn, wordingFor } from '../placeholders.ts'
import { t } from './messages.ts'
import { reworded, rewordingsOf } from './reword.ts'
import type { Rewording } from './tables.ts'
import { templates, type Template } from './template-list.ts'

const samples: Values = {
  first_name: 'Sam',
  amount: '$19.00',
  invoice: 'INV-000042',
  date: '1 March 2031',
  nickname: 'Sample site',
  site: 'Sample site',
  email: 'sam@example.com',
  method: 'Visa ending 4242',
  hours: 24,
}

function present({ subjectId, textId, ...template }: Template, own?: Rewording): api.MailTemplate {
  const standard = { subject: subjectId ? standardText(subjectId) : '', text: standardText(textId) }
  const inSubject = [...placeholdersIn(standard.subject), 'brand', ...(subjectId ? ['first_name'] : [])]
  return {
    ...(own ?? standard),
    ...template,
    is_changed: own !== undefined,
    has_subject: subjectId !== null,
    subject_placeholders: subjectId ? [...new Set(inSubject)] : [],
    text_placeholders: [...new Set([...placeholdersIn(standard.text), ...inSubject])],
  }
}

function findTemplate(name: string): Template {
  const template = templates.find((one) => one.name === name)
  if (!template) throw notFound('template')
  return template
}

function findBrand({ db }: Work, id: number): Promise<Brand> {
  return db
    .selectFrom('brands')
    .selectAll()
    .where('id', '=', id)
    .executeTakeFirstOrThrow(() => notFound('brand'))
}

function check(name: string, typed: Omit<Rewording, 'name'>): Rewording {
  const { data, error } = wordingFor(present(findTemplate(name))).safeParse(typed)
  if (error) throw invalid(fieldErrors(error, 'body'))
  return { name, ...data }
}

export const templateRoutes = [
  route(api.listMailTemplates, async ({ work, params, query: { language } }) => {
    const own = await rewordingsOf(work.db, (await findBrand(work, params.id)).id, language)
    return inLanguage(language, () =>
      templates.map((template) =>
        present(
          template,
          own.find(({ name }) => name === template.name),
        ),
      ),
    )
  }),
  route(api.saveMailTemplate, async ({ work, params, query: { language }, body }) => {
    const brand = await findBrand(work, params.id)
    const wording = check(params.name, body)
    await work.db
      .insertInto('mail_templates')
      .values({ ...wording, brand_id: brand.id, language })
      .onConflict((earlier) => earlier.columns(['brand_id', 'language', 'name']).doUpdateSet(wording))
      .execute()
    return null
  }),
  route(api.resetMailTemplate, async ({ work, params, query: { language } }) => {
    const key = {
      brand_id: (await findBrand(work, params.id)).id,
      language,
      name: findTemplate(params.name).name,
    }
    await work.db
      .deleteFrom('mail_templates')
      .where((row) => row.and(key))
      .execute()
    return null
  }),
  route(api.previewMailTemplate, async ({ work, params, query: { language }, body }) => {
    const brand = await findBrand(work, params.id)
    const draft = check(params.name, body)
    const url = brandUrl(brand, work.publicUrl)
    const named = placeholdersIn(draft.subject + draft.text).map((name) => [name, `[${name}]`] as const)
    const values = { ...Object.fromEntries(named), ...samples, brand: brand.name, link: `${url}sample-link` }
    const own = await rewordingsOf(work.db, brand.id, language)
    return inLanguage(language, () => {
      const text = findTemplate(draft.name).subjectId ? fillIn(draft.text, values) : t('sampleText')
      const frame = { name: samples.first_name ?? '', text, brand: brand.name, url }
      return {
        subject: fillIn(draft.subject, values),
        text: reworded([...own, draft], {}, () => t('letter', frame)),
      }
    })
  }),
]

import * as z from 'zod'
import { staffOnly } from '#shared/access.ts'
import { defineEndpoint } from '#shared/api/endpoint.ts'
import { idParams, line, optionalLine, proseSchema } from '#shared/fields.ts'
import { languageField } from '#shared/language-field.ts'
import { longText } from '#shared/long-text.ts'

const wordingSchema = z.object({ subject: z.string(), text: z.string() })

export const mailTemplateSchema = wordingSchema
  .extend({
    name: z.string(),
    title: proseSchema,
    area: proseSchema,
    is_changed: z.boolean(),
    /** The greeting and signature have none. */
    has_subject: z.boolean(),
    subject_placeholders: z.array(z.string()),
    text_placeholders: z.array(z.string()),
  })
  .meta({ id: 'MailTemplate' })
export type MailTemplate = z.infer<typeof mailTemplateSchema>

/** Each language has wordings of its own. */
const query = z.object({
  language: languageField.default('en'),
})

const ofTemplate = {
  query,
  access: staffOnly,
  path: '/api/v1/staff/brand/{id}/mail-template/{name}',
  params: idParams.extend({ name: line(100) }),
  output: z.null(),
} as const
const body = z.object({ subject: optionalLine(200).default(''), text: longText(1, 10_000) })

export const listMailTemplates = defineEndpoint({
  name: 'notifications.templates',
  summary: 'The mail that a brand can reword, as it reads now',
  method: 'GET',
  path: '/api/v1/staff/brand/{id}/mail-template',
  access: staffOnly,
  params: idParams,
  query,
  output: z.array(mailTemplateSchema),
})

export const saveMailTemplate = defineEndpoint({
  ...ofTemplate,
  name: 'notifications.save-template',
  summary: "Reword one of a brand's mails",
  method: 'PUT',
  body,
})

export const resetMailTemplate = defineEndpoint({
  ...ofTemplate,
  name: 'notifications.reset-template',
  summary: 'Go back to the standard wording',
  method: 'DELETE',
})

export const previewMailTemplate = defineEndpoint({
  ...ofTemplate,
  name: 'notifications.preview-template',
  summary: 'The whole mail that a wording would make, with sample values',
  method: 'POST',
  path: '/api/v1/staff/brand/{id}/mail-template/{name}/preview',
  effect: 'reads',
  body,
  output: wordingSchema,
})

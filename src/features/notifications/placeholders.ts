import * as z from 'zod'
import { line, optionalLine } from '#shared/fields.ts'
import { longText } from '#shared/long-text.ts'
import type { MailTemplate } from './contract.ts'

type Wording = Record<'subject' | 'text', string>

export const placeholdersIn = (text: string): string[] =>
  [...text.matchAll(/\{\{(\w+)\}\}/g)].map(([, name = '']) => name)

function faultOf(text: string, allowed: string[]): string | undefined {
  const used = placeholdersIn(text)
  const unknown = used.find((name) => !allowed.includes(name))
  if (unknown) return `This mail has no {{${unknown}}} here`
  if (/\{\{|\}\}|\{\w+\}/.test(text.replace(/\{\{\w+\}\}/g, '')))
    return 'Write a placeholder with two braces on each side, like {{brand}}'
  const missing = ['link', 'text'].find((name) => allowed.includes(name) && !used.includes(name))
  return missing && `Keep {{${missing}}}: the mail is of no use without it`
}

function part(field: z.ZodType<string, string>, allowed: string[]): z.ZodType<string, string> {
  return field
    .transform((typed) => typed.replace(/\{\{\s*(\w+)\s*\}\}/g, '{{$1}}'))
    .superRefine((text, context) => {
      const message = faultOf(text, allowed)
      if (message) context.addIssue({ code: 'custom', message })
    })
}

/** The rules for rewording one mail. */
export function wordingFor(template: MailTemplate): z.ZodType<Wording, Wording> {
  return z.object({
    subject: template.has_subject
      ? part(line(200), template.subject_placeholders)
      : optionalLine(200).transform(() => ''),
    text: part(longText(1, 10_000), template.text_placeholders),
  })
}

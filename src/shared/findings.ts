import * as z from 'zod'
import { proseSchema } from './fields.ts'

/** One result of a check of a portal or a host. */
export const findingSchema = z.object({
  subject: proseSchema,
  status: z.enum(['ok', 'warning', 'failed']),
  text: proseSchema,
  /** How to mend it. */
  remedy: proseSchema.nullable(),
})
export type Finding = z.infer<typeof findingSchema>

export const passed = (subject: string, text: string): Finding => ({
  subject,
  status: 'ok',
  text,
  remedy: null,
})

export function warning(subject: string, text: string, remedy: string): Finding {
  return { subject, status: 'warning', text, remedy }
}

export function failed(subject: string, text: string, remedy: string): Finding {
  return { subject, status: 'failed', text, remedy }
}

/** What an outside system said, short enough to show. */
export function reasonOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error)
  const cause = error.cause instanceof Error ? ` (${error.cause.message})` : ''
  return `${error.message || error.name}${cause}`.slice(0, 300)
}

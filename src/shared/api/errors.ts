import * as z from 'zod'

export const errorReplySchema = z.object({
  error: z.object({
    code: z.string(),
    message: z.string(),
    /** By field name; nested fields are joined with dots. */
    fields: z.record(z.string(), z.string()).optional(),
  }),
})

/** A refused call. The server throws it, and the browser's request layer throws it again. */
export class ApiError extends Error {
  override readonly name = 'ApiError'

  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
    readonly fields?: Record<string, string>,
  ) {
    super(message)
  }
}

/** "field: message" for each field, except where the message names its field already. */
export function fieldLines(fields: Record<string, string>): string[] {
  return Object.entries(fields).map(([field, message]) =>
    /^(Field|Feld) /.test(message) ? message : `${field}: ${message}`,
  )
}

export function invalid(fields: Record<string, string>): ApiError {
  return new ApiError(422, 'invalid', fieldLines(fields).join('\n'), fields)
}

export function notFound(what = 'item'): ApiError {
  return new ApiError(404, 'not_found', `There is no such ${what}.`)
}

export function conflict(code: string, message: string, fields?: Record<string, string>): ApiError {
  return new ApiError(409, code, message, fields)
}

/** The first message for each field. A fault of the whole input is filed under `whole`. */
export function fieldErrors(error: z.ZodError, whole: string): Record<string, string> {
  const fields = new Map<string, string>()
  for (const issue of error.issues) {
    const field = issue.path.join('.') || whole
    if (!fields.has(field)) fields.set(field, issue.message)
  }
  return Object.fromEntries(fields)
}

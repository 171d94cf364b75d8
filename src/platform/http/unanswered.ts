import { ApiError } from '#shared/api/errors.ts'
import type { Platform } from '../platform.ts'
import { Refusal } from '../ports/refusal.ts'

/** For the `catch` of a call's question to an outside system: a fault there is logged, and becomes a 502 that says so. */
export function unanswered({ log }: Platform, code: string, message: string): (error: unknown) => never {
  return (error) => {
    if (error instanceof Refusal || error instanceof ApiError) throw error
    log.warn({ err: error, code }, 'An outside system did not answer')
    throw new ApiError(502, code, message)
  }
}

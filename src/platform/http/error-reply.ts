import type { FastifyReply, FastifyRequest } from 'fastify'
import { ApiError, conflict, fieldLines, invalid, notFound } from '#shared/api/errors.ts'
import { prose } from '#shared/language.ts'
import { sqlState, uniqueViolation } from '../db/database.ts'
import { acceptedLanguage, inLanguage } from '../languages.ts'
import { Refusal } from '../ports/refusal.ts'
import { outsideChosenSites } from './authorize.ts'

function expected(error: unknown, request: FastifyRequest): ApiError | undefined {
  if (error instanceof ApiError) return error
  if (error instanceof Refusal) return new ApiError(422, error.code, error.message)

  const state = sqlState(error)
  if (state === uniqueViolation)
    return conflict('conflict', 'This exists already, or was just made by another call.')
  // Row-level security names the policy that refused a row.
  if (state === '42501' && String(error).includes('chosen_sites')) return outsideChosenSites()
  // Class 22 is a value that passed its schema and that PostgreSQL cannot hold, such as the year 0.
  if (state?.startsWith('22')) return invalid({ input: 'A value is out of range' })

  const status = error instanceof Error && 'statusCode' in error ? Number(error.statusCode) : 500
  if (status === 413)
    return new ApiError(413, 'too_large', `A body can be at most ${request.routeOptions.bodyLimit} bytes.`)
  if (status === 415) return invalid({ body: 'Send JSON, with the header Content-Type: application/json' })
  if (status === 403 || status === 404 || status === 414) return notFound('page or call')
  return status < 500 ? invalid({ request: 'Is malformed' }) : undefined
}

function wordsOf({ message, fields: english }: ApiError): Pick<ApiError, 'message' | 'fields'> {
  if (!english) return { message: prose(message) }
  const fields = Object.fromEntries(Object.entries(english).map(([name, text]) => [name, prose(text)]))
  const listsFields = message === fieldLines(english).join('\n')
  return { message: listsFields ? fieldLines(fields).join('\n') : prose(message), fields }
}

const refusals = new WeakMap<FastifyRequest, string>()

/** The code of the error that a request was answered with. */
export function refusalOf(request: FastifyRequest): string | undefined {
  return refusals.get(request)
}

export function replyWithError(error: unknown, request: FastifyRequest, reply: FastifyReply): void {
  const known = expected(error, request)
  if (!known || sqlState(error)) request.log[known ? 'warn' : 'error']({ err: error }, 'A call failed')
  const refusal =
    known ?? new ApiError(500, 'internal', `Something went wrong on our side. Reference: ${request.id}`)
  const { status, code } = refusal
  refusals.set(request, code)
  const words = inLanguage(acceptedLanguage(request.headers['accept-language']), () => wordsOf(refusal))
  if (status === 401) reply.header('www-authenticate', 'Bearer')
  void reply.code(status).send({ error: { code, ...words } })
}

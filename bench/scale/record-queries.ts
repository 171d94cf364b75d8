import { mock } from 'node:test'
import pg from 'pg'
import type { Portal } from '#app/portal.ts'
import type { Request } from './load.ts'

export interface Query {
  text: string
  values: unknown
}

/** What one call sends to the database, from signing in to the commit. */
export async function recordQueries(
  { server }: Portal,
  { path, authorization }: Request,
): Promise<{ queries: Query[]; body: string }> {
  const spy = mock.method(pg.Client.prototype, 'query')
  const { body } = await server.inject({ url: path, headers: { authorization } })
  const queries = spy.mock.calls.map((call): Query => {
    const [first, values = []]: unknown[] = call.arguments
    const isConfig = first instanceof Object && 'text' in first && 'values' in first
    return isConfig ? { text: String(first.text), values: first.values } : { text: String(first), values }
  })
  mock.reset()
  return { queries, body }
}

/** Those of the use case itself: inside the transaction, and neither its set-up nor the check of the owner. */
export function ownQueries(queries: readonly Query[]): Query[] {
  const begun = queries.findIndex(({ text }) => text.startsWith('begin'))
  return queries.slice(begun + 1).filter(({ text }) => !/^(commit|select 1 from)/.test(text))
}

import { sql } from 'kysely'
import type { Work } from '#platform/work.ts'

export async function countOpenTickets({ db }: Work, clientId: number): Promise<number> {
  const { count } = await db
    .selectFrom('tickets')
    .select(sql<number>`count(*)`.as('count'))
    .where('client_id', '=', clientId)
    .where('status', '=', 'open')
    .executeTakeFirstOrThrow()
  return count
}

import { createHmac } from 'node:crypto'
import { sql } from 'kysely'
import { chooseRecipients } from '#features/notifications/server/index.ts'
import { asSystem, type Work } from '#platform/work.ts'
import { combineTeams, holds, type Team } from '#shared/permissions.ts'
import { watchersOf } from './read-tickets.ts'
import type { TicketRow } from './ticket-row.ts'

export interface Participant {
  email: string
  /** For the greeting. */
  first_name: string
  name: string
  mayReply: boolean
}

/** Proves that a mail answers one that was sent to this address about this ticket. */
export function replyToken({ secrets }: Work, ticketId: number, email: string): string {
  const mac = createHmac('sha256', secrets.deriveLastingKey('ticket replies')).update(`${ticketId} ${email}`)
  return `t${ticketId}-${mac.digest('hex').slice(0, 24)}`
}

/** Who hears of a ticket now: its watchers, its contact, and the members who asked for support mail. */
export function participantsOf(outer: Work, ticket: TicketRow): Promise<Participant[]> {
  return asSystem(outer, async (work) => {
    const chosen = await chooseRecipients(work, {
      clientId: ticket.client_id,
      brandId: ticket.brand_id,
      about: 'tickets',
    })
    // Only the teams that reach the ticket's service count.
    const teams = sql<
      Team[]
    >`(select coalesce(json_agg(teams), '[]') from team_members join teams on teams.id = team_id
      where team_members.client_id = memberships.client_id and team_members.user_id = users.id
        and (site_ids is null or ${ticket.service_id === null}::boolean
          or site_ids && array(select id from sites where service_id = ${ticket.service_id})))`
    const members = await work.db
      .selectFrom('memberships')
      .innerJoin('users', 'users.id', 'memberships.user_id')
      .select([
        'users.id',
        'users.email',
        'users.first_name',
        'users.last_name',
        'memberships.is_owner',
        teams.as('teams'),
      ])
      .where('memberships.client_id', '=', ticket.client_id)
      .where('users.status', '=', 'active')
      .execute()
    const found = new Map<string, Participant>()
    for (const email of await watchersOf(work, ticket.id))
      found.set(email, { email, first_name: email, name: email, mayReply: true })
    for (const { id, email, first_name, last_name, is_owner, teams } of members) {
      const may = (action: 'read' | 'write'): boolean =>
        is_owner || holds(combineTeams(teams), 'tickets', action)
      const isWatcher = found.has(email)
      if (
        isWatcher ||
        (id === ticket.contact_id && may('read')) ||
        chosen.some((recipient) => recipient.email === email)
      ) {
        found.set(email, {
          email,
          first_name,
          name: `${first_name} ${last_name}`,
          mayReply: isWatcher || may('write'),
        })
      }
    }
    return [...found.values()]
  })
}

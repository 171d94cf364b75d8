import * as z from 'zod'
import { brandById } from '#features/brands/server/index.ts'
import { accountLanguage, mailUser } from '#features/notifications/server/index.ts'
import { defineEvent } from '#platform/events.ts'
import { asSystem, type Work } from '#platform/work.ts'
import { conflict } from '#shared/api/errors.ts'
import { ticketScreenPath, type TicketComment } from '../contract.ts'
import { t } from './messages.ts'
import { participantsOf, replyToken } from './participants.ts'
import { presentComment } from './read-tickets.ts'
import { awaitStaff, caseNumber, touchTicket, type TicketRow } from './ticket-row.ts'

export interface Author {
  author: string
  author_email: string
}

export interface NewComment extends Author {
  kind: TicketComment['kind']
  body: string
  quoted?: string
  mail_key?: string
}

const commentsPerTicket = 1000

export async function authorOf(work: Work, userId: number): Promise<Author> {
  const user = await work.db
    .selectFrom('users')
    .select(['first_name', 'last_name', 'email'])
    .where('id', '=', userId)
    .executeTakeFirstOrThrow()
  return { author: `${user.first_name} ${user.last_name}`, author_email: user.email }
}

/** The author hears only of the first comment, as a receipt. Mailing them more would feed an autoresponder. */
async function tellParticipants(
  work: Work,
  ticket: TicketRow,
  comment: NewComment,
  isFirst: boolean,
): Promise<void> {
  const [mailbox, domain] = (await brandById(work.db, ticket.brand_id)).support_email.split('@')
  const subject = t('subject', { number: caseNumber(ticket.id), subject: ticket.subject })
  const language = await accountLanguage(work, ticket.client_id)
  const wrote = (): string => t('wrote', { author: comment.author, body: comment.body })
  for (const participant of await participantsOf(work, ticket)) {
    if (participant.email === comment.author_email && !isFirst) continue
    const token = replyToken(work, ticket.id, participant.email)
    await mailUser(
      work,
      ticket.brand_id,
      participant,
      ({ link }) => ({
        subject: isFirst ? subject : `Re: ${subject}`,
        text: `${wrote()}\n\n${t(participant.mayReply ? 'replyOrOpen' : 'open', { link: link(ticketScreenPath(ticket.id)) })}`,
        replyTo: `${mailbox}+${token}@${domain}`,
        // The same on all mail of this ticket, so that mail programs thread it. Replies carry it back too.
        references: `<${token}@${domain}>`,
      }),
      language,
    )
  }

  const assignee = await asSystem(work, ({ db }) =>
    db
      .selectFrom('users')
      .select(['email', 'first_name'])
      .where('id', '=', ticket.assignee_id)
      .where('is_staff', '=', true)
      .executeTakeFirst(),
  )
  if (!assignee || assignee.email === comment.author_email) return
  await mailUser(work, ticket.brand_id, assignee, ({ link }) => ({
    subject,
    text: `${wrote()}\n\n${t('open', { link: link(`/staff/tickets/${ticket.id}`) })}`,
  }))
}

/** Not for a note. */
export const commentPosted = defineEvent(
  'tickets.comment-posted',
  z.object({ clientId: z.int(), ticketId: z.int(), isFirst: z.boolean(), byStaff: z.boolean() }),
)

/** Takes a locked ticket. A note changes nothing that the customer could notice. */
export async function postComment(
  work: Work,
  ticket: TicketRow,
  comment: NewComment,
): Promise<TicketComment> {
  const earlier = await work.db
    .selectFrom('ticket_comments')
    .select('id')
    .where('ticket_id', '=', ticket.id)
    .execute()
  if (earlier.length >= commentsPerTicket)
    throw conflict('ticket_full', `A ticket holds ${commentsPerTicket} replies. Open a new one.`)
  const row = await work.db
    .insertInto('ticket_comments')
    .values({ ...comment, client_id: ticket.client_id, ticket_id: ticket.id, created_at: work.now })
    .returningAll()
    .executeTakeFirstOrThrow()
  if (comment.kind === 'note') return presentComment(row)

  await (comment.kind === 'customer'
    ? awaitStaff(work, ticket)
    : touchTicket(work, ticket, { respond_by: null }))
  await tellParticipants(work, ticket, comment, earlier.length === 0)
  const about = { clientId: ticket.client_id, ticketId: ticket.id, isFirst: earlier.length === 0 }
  await commentPosted.emit(work, { ...about, byStaff: comment.kind === 'staff' })
  return presentComment(row)
}

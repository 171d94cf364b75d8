import { ticketSecretType } from '#features/datashares/contract.ts'
import {
  presentDatashare,
  retrieveSecret,
  selectDatashares,
  shareSecret,
} from '#features/datashares/server/index.ts'
import type { Work } from '#platform/work.ts'
import { fillPath } from '#shared/api/endpoint.ts'
import { conflict, notFound } from '#shared/api/errors.ts'
import { getTicket, type TicketDetail } from '../contract.ts'
import { caseNumber, touchTicket, type TicketRow } from './ticket-row.ts'

const secretsPerTicket = 50

export async function ticketSecrets(work: Work, id: number): Promise<TicketDetail['secrets']> {
  const shared = work.db.selectFrom('ticket_secrets').select('datashare_id').where('ticket_id', '=', id)
  const rows = await selectDatashares(work).where('id', 'in', shared).orderBy('id', 'desc').execute()
  const ticket = { ticket_uri: fillPath(getTicket.path, { id }), case_number: caseNumber(id) }
  return rows.map((row) => ({ ...presentDatashare(row, work.now), ...ticket }))
}

export async function addSecret(
  work: Work,
  ticket: TicketRow,
  author: string,
  secret: string,
): Promise<TicketDetail['secrets'][number]> {
  if ((await ticketSecrets(work, ticket.id)).length >= secretsPerTicket)
    throw conflict('too_many_secrets', `A ticket holds ${secretsPerTicket} secrets.`)
  const share = {
    clientId: ticket.client_id,
    serviceId: ticket.service_id,
    type: ticketSecretType,
    details: { author },
    secret,
    views: 5,
    days: 7,
  }
  const datashare_id = await shareSecret(work, share)
  await work.db
    .insertInto('ticket_secrets')
    .values({ client_id: ticket.client_id, ticket_id: ticket.id, datashare_id })
    .execute()
  await touchTicket(work, ticket)
  const [added] = await ticketSecrets(work, ticket.id)
  if (!added) throw new Error('A secret that was just shared is missing')
  return added
}

export async function revealSecret(
  work: Work,
  { id, secretId }: { id: number; secretId: number },
): Promise<{ secret: string }> {
  if (!(await ticketSecrets(work, id)).some((share) => share.id === secretId)) throw notFound('secret')
  return retrieveSecret(work, secretId)
}

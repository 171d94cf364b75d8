import { stripVTControlCharacters } from 'node:util'
import { connectToHypervisor } from '#features/hypervisors/server/index.ts'
import type { Preparation } from '#platform/http/route.ts'
import type { SocketRoute } from '#platform/http/sockets.ts'
import { Refusal } from '#platform/ports/refusal.ts'
import { hashToken, randomToken } from '#platform/secrets.ts'
import { systemWork, type Work } from '#platform/work.ts'
import type { Output } from '#shared/api/endpoint.ts'
import { conflict } from '#shared/api/errors.ts'
import { consolePath, ticketSeconds, type openConsole, type readConsoleLog } from '../contract.ts'
import { loadServer } from './server-row.ts'

export async function issueTicket(work: Work, service_id: number): Promise<Output<typeof openConsole>> {
  const ticket = randomToken()
  const { client_id } = await loadServer(work, service_id)
  const expires_at = new Date(work.now.getTime() + ticketSeconds * 1000)
  await work.db
    .insertInto('console_tickets')
    .values({ token_hash: hashToken(ticket), client_id, service_id, expires_at })
    .execute()
  return { ticket, expires_at: expires_at.toISOString() }
}

export const consoleSocket: SocketRoute = {
  path: consolePath,
  async open(platform, query) {
    const transact = systemWork(platform, 'socket:console')
    const server = await transact(async (work) => {
      const ticket = await work.db
        .deleteFrom('console_tickets')
        .where('token_hash', '=', hashToken(query.get('ticket') ?? ''))
        .where('expires_at', '>', work.now)
        .returning('service_id')
        .executeTakeFirst()
      return ticket && loadServer(work, ticket.service_id)
    })
    if (server?.status !== 'active') return null
    const host = await connectToHypervisor({ platform, transact }, server.hypervisor_id)
    const { stream, password } = await host.openConsole(server.service_id, AbortSignal.timeout(20_000))
    // Permission is checked with each ticket, so this bounds how long a removed member stays.
    return { greeting: { password }, stream, longestSeconds: 3600 }
  },
}

export async function fetchConsoleLog(call: Preparation<typeof readConsoleLog>): Promise<{ log: string }> {
  const { id } = call.params
  const { hypervisor_id } = await call.transact((work) => loadServer(work, id))
  try {
    const host = await connectToHypervisor(call, hypervisor_id)
    const log = await host.readConsoleLog(id, AbortSignal.timeout(10_000))
    return { log: stripVTControlCharacters(log).replace(/[^\P{Cc}\n\t]/gu, '') }
  } catch (error) {
    if (error instanceof Refusal) throw conflict(error.code, error.message)
    call.platform.log.warn({ err: error, hypervisor: hypervisor_id }, 'A console log could not be read')
    throw conflict('host_unreachable', 'This server’s host does not answer. Try again in a few minutes.')
  }
}

import { claimDomain } from '#features/dns/server/index.ts'
import { requireAccess } from '#platform/http/authorize.ts'
import { route, type BeforeTransaction, type InTransaction, type Route } from '#platform/http/route.ts'
import type { Ports } from '#platform/platform.ts'
import type { DomainChange } from '#platform/ports/registrar.ts'
import { asSystem } from '#platform/work.ts'
import { can } from '#shared/access.ts'
import { conflict } from '#shared/api/errors.ts'
import * as calls from '../contract.ts'
import { loadDomain, readDomain, updateDomain, type DomainRow } from './domain-rows.ts'
import { askRegistry, holderOf, newAuthCode, usesAny } from './registry.ts'
import { resolveContacts } from './resolve-contacts.ts'
import { ensureZone } from './take-over.ts'
import { tellHolder } from './tell-holder.ts'
import { letGo } from './watch-domains.ts'

// The registry is asked first, so the caller hears its refusal. All of it stays open after the service has
// ended or fallen overdue, because the domain is still the customer's.

type Asking = BeforeTransaction & { params: { id: number } }
interface Changed {
  row: DomainRow
  ports: Ports
}

async function changeable({ transact, params }: Asking): Promise<DomainRow> {
  const row = await transact((work) => loadDomain(work, params.id))
  if (row.status !== 'active') throw conflict('not_active', 'Only a domain that is with us can be changed.')
  if (row.is_held_by_staff) throw conflict('suspended', 'This domain is suspended. Ask support.')
  return row
}

async function send({ platform }: Asking, row: DomainRow, change: DomainChange): Promise<Changed> {
  await askRegistry(platform, (registrar) => registrar.change(row.domain, change))
  return { row, ports: platform.ports }
}

async function save(
  { work }: InTransaction,
  { row, ports }: Changed,
  changes: Parameters<typeof updateDomain>[2],
): Promise<calls.Domain> {
  await updateDomain(work, row, changes)
  return readDomain(work, row.id, ports)
}

export const changeRoutes: Route[] = [
  route(calls.setNameservers, {
    async prepare(call) {
      requireAccess(can('write', 'dns'), call.actor)
      const row = await changeable(call)
      const ours = call.platform.ports.dns.server.nameservers
      const nameservers = call.body.nameservers ?? ours.toSorted()
      if (nameservers.length === 0) throw conflict('not_configured', 'This portal has no name servers yet.')
      // The zone answers before anybody is sent to it.
      if (usesAny(nameservers, ours))
        await call.transact(async (work) => {
          await claimDomain(work, row.client_id, row.domain, ours)
          await ensureZone(work, row, ours)
        })
      return { ...(await send(call, row, { nameservers })), nameservers }
    },
    handle(call, { nameservers, ...changed }) {
      call.note({ domain: changed.row.domain, from: changed.row.nameservers, to: nameservers })
      return save(call, changed, { nameservers })
    },
  }),
  route(calls.setLock, {
    prepare: async (call) => send(call, await changeable(call), { isLocked: call.body.is_locked }),
    handle(call, changed) {
      call.note({ domain: changed.row.domain, ...call.body })
      return save(call, changed, call.body)
    },
  }),
  route(calls.setContacts, {
    async prepare(call) {
      const row = await changeable(call)
      const contacts = await call.transact(async (work) => {
        const tld = work.db.selectFrom('tlds').select('needs_phone').where('id', '=', row.tld_id)
        return resolveContacts(
          work,
          call.actor,
          call.body.contact,
          (await tld.executeTakeFirstOrThrow()).needs_phone,
        )
      })
      return { ...(await send(call, row, { holder: { ...holderOf(row), contacts } })), contacts }
    },
    async handle(call, { contacts, ...changed }) {
      const { id, domain, contacts: before } = changed.row
      call.note({ domain, owner_from: before.owner.email, owner_to: contacts.owner.email })
      await tellHolder(call.work, id, 'contacts')
      return save(call, changed, { contacts: JSON.stringify(contacts), problem: null })
    },
  }),
  route(calls.makeAuthCode, {
    async prepare(call) {
      const authCode = newAuthCode()
      return { ...(await send(call, await changeable(call), { authCode })), authCode }
    },
    async handle({ work, note }, { row, authCode }) {
      note({ domain: row.domain })
      await tellHolder(work, row.id, 'authCode')
      return { auth_code: authCode }
    },
  }),
  route(calls.answerTransfer, {
    async prepare(call) {
      const row = await changeable(call)
      const { approve } = call.body
      await askRegistry(call.platform, (registrar) => registrar.answerTransfer(row.domain, approve))
      // Whoever asked knows the code. The answer stands even if this fails, and the page then shows it unlocked.
      const isLocked =
        !approve &&
        (await send(call, row, { isLocked: true, authCode: newAuthCode() }).then(
          () => true,
          () => false,
        ))
      return { row, ports: call.platform.ports, isLocked }
    },
    async handle(call, changed) {
      call.note({ domain: changed.row.domain, ...call.body })
      if (call.body.approve) await asSystem(call.work, (work) => letGo(work, changed.row, 'transferred_away'))
      return save(call, changed, { is_leaving: false, is_locked: changed.isLocked })
    },
  }),
]

import { claimDomain } from '#features/dns/server/index.ts'
import {
  attachTask,
  completeOrder,
  deliverySchema,
  deliveryWanted,
  takePayment,
  type Delivery,
} from '#features/orders/server/index.ts'
import { serviceTerminated } from '#features/services/server/index.ts'
import type { JobContext } from '#platform/jobs/job.ts'
import { Refusal } from '#platform/ports/refusal.ts'
import type { Registration } from '#platform/ports/registrar.ts'
import { defineTask } from '#platform/tasks/task.ts'
import { ApiError } from '#shared/api/errors.ts'
import { loadDomain, selectDomains, updateDomain, type DomainRow } from './domain-rows.ts'
import { holderOf, newAuthCode, registrarOf, usesAny } from './registry.ts'
import { ensureZone, laneOf, takeOver } from './take-over.ts'

/** Nothing has been ordered at the registry yet, so any failure here may refund. One order gets the name. */
async function claimName({ platform, transact }: JobContext, { serviceId }: Delivery): Promise<void> {
  const row = await transact((work) => loadDomain(work, serviceId, 'service_id'))
  if (row.status !== 'pending') return
  const registrar = registrarOf(platform)
  const ours = platform.ports.dns.server.nameservers
  // A transfer that this order did not start must never count as its own.
  const isHere =
    (row.sealed_auth_code &&
      (await registrar.isArriving(row.domain, platform.secrets.open(row.sealed_auth_code)))) ||
    (await registrar.inspect(row.domain))
  await transact(async (work) => {
    const rivals = work.db.selectFrom('domains').select('id').where('domain', '=', row.domain)
    if (
      isHere ||
      (await rivals.where('status', 'in', ['registering', 'transferring', 'active']).executeTakeFirst())
    )
      throw new Refusal(
        'domain_unavailable',
        `${row.unicode_name} is registered here already. If it is yours, ask support.`,
      )
    if (usesAny(row.nameservers, ours))
      await claimDomain(work, row.client_id, row.domain, ours).catch((error: unknown) => {
        throw error instanceof ApiError
          ? new Refusal(error.code, error.fields?.domain ?? error.message)
          : error
      })
    await updateDomain(work, row, { status: row.type === 'register' ? 'registering' : 'transferring' })
  })
}

/** Looks before it asks, and again before it believes a refusal: an earlier try may have got through meanwhile. */
async function once(isDone: () => Promise<boolean>, ask: () => Promise<void>): Promise<void> {
  if (await isDone()) return
  try {
    await ask()
  } catch (error) {
    if (!(error instanceof Refusal) || !(await isDone())) throw error
  }
}

async function register({ platform }: JobContext, row: DomainRow): Promise<Registration> {
  const registrar = registrarOf(platform)
  const { domain, nameservers } = row
  const find = async (): Promise<Registration | undefined> => {
    const found = await registrar.inspect(domain)
    // Some registries do not show the holder. The name was not ours before this order claimed it.
    return found && [row.reference, ''].includes(found.reference) ? found : undefined
  }
  await once(
    async () => Boolean(await find()),
    () =>
      registrar.register(domain, {
        years: row.term / 12,
        nameservers,
        holder: holderOf(row),
        authCode: newAuthCode(),
      }),
  )
  const made = await find()
  if (!made || made.isPending) throw new Error('The registry has yet to confirm the registration')
  return made
}

async function askForName(context: JobContext, delivery: Delivery): Promise<void> {
  const { platform, transact } = context
  const row = await transact((work) => loadDomain(work, delivery.serviceId, 'service_id'))
  if (row.status === 'transferring') {
    const registrar = registrarOf(platform)
    const code = platform.secrets.open(row.sealed_auth_code ?? '')
    await once(
      async () =>
        (await registrar.isArriving(row.domain, code)) || Boolean(await registrar.inspect(row.domain)),
      () => registrar.requestTransfer(row.domain, code),
    )
    // The other registrar has days to answer. The hourly watch takes it from here.
    await transact((work) => completeOrder(work, delivery))
  }
  if (row.status !== 'registering') return
  const registration = await register(context, row)
  const ours = platform.ports.dns.server.nameservers
  await transact(async (work) => {
    await completeOrder(work, delivery)
    await takeOver(work, row, registration)
    if (!usesAny(row.nameservers, ours)) return
    await ensureZone(work, row, ours).catch((error: unknown) => {
      if (!(error instanceof ApiError)) throw error
      return updateDomain(work, row, { problem: `It has no DNS zone: ${error.message}` })
    })
  })
}

export const deliverDomain = defineTask<Delivery>({
  action: 'domains.deliver',
  resource: 'services',
  input: deliverySchema,
  steps: [
    takePayment,
    // About an hour.
    { name: 'claim', title: 'Check the name', deadlineSeconds: 120, attempts: 120, run: claimName },
    // Without an answer the name may be ours, so only a refusal ends this.
    { name: 'ask', title: 'Ask the registry', deadlineSeconds: 300, attempts: Infinity, run: askForName },
  ],
})

export const deliveryReactions = [
  deliveryWanted.on(async (work, { type, delivery }) => {
    if (type !== 'domain') return
    const { clientId, serviceId } = delivery
    const row = await loadDomain(work, serviceId, 'service_id')
    const title = row.type === 'register' ? `Register ${row.unicode_name}` : `Transfer ${row.unicode_name}`
    const start = { clientId, serviceId, title, input: delivery, ...laneOf(serviceId) }
    await attachTask(work, delivery.orderId, await deliverDomain.start(work, start))
  }),
  // A domain that the registry has, or is sending, stays as it is and runs to its expiry.
  serviceTerminated.on(async (work, { type, serviceId }) => {
    if (type !== 'domain') return
    const row = await selectDomains(work)
      .innerJoin('orders', 'orders.service_id', 'services.id')
      .where('services.id', '=', serviceId)
      .where('orders.status', '<>', 'completed')
      .executeTakeFirst()
    if (row) await updateDomain(work, row, { status: 'failed', sealed_auth_code: null })
  }),
]

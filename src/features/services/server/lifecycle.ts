import { sql, type Selectable, type Updateable } from 'kysely'
import { refuseWhileMovingIn } from '#features/ledger/server/index.ts'
import { audit } from '#platform/audit.ts'
import type { Tables } from '#platform/db/tables.ts'
import type { DomainEvent } from '#platform/events.ts'
import { asSystem, type Work } from '#platform/work.ts'
import { conflict, notFound } from '#shared/api/errors.ts'
import { dateOf } from '#shared/calendar.ts'
import type { ServiceStatus, SuspensionReason } from '../contract.ts'
import { updateService } from './add-service.ts'
import { serviceResumed, serviceSuspended, serviceTerminated, type AboutService } from './events.ts'

export type ServiceRecord = Selectable<Tables['services']>

/** Locks the service's account, as `lockAccount` does. */
export async function lockService({ db }: Work, id: number): Promise<ServiceRecord> {
  const { rows } = await sql<{ is_moving_in: boolean }>`select is_moving_in from clients
    where id = (select client_id from services where id = ${id}) for no key update`.execute(db)
  refuseWhileMovingIn(rows[0])
  const service = await db.selectFrom('services').selectAll().where('id', '=', id).executeTakeFirst()
  if (!service) throw notFound('service')
  return service
}

/** Reactions see every account's rows, whoever made the call. */
export function announce(
  work: Work,
  event: DomainEvent<AboutService>,
  service: ServiceRecord,
): Promise<void> {
  return asSystem(work, (system) =>
    event.emit(system, { serviceId: service.id, clientId: service.client_id, type: service.type }),
  )
}

async function move(
  work: Work,
  service: ServiceRecord,
  changes: Updateable<Tables['services']> & { status: ServiceStatus },
  event: DomainEvent<AboutService>,
): Promise<void> {
  await updateService(work, service.id, changes)
  await audit(work, service.client_id, `services.${changes.status}`, {
    id: service.id,
    reason: changes.suspension_reason ?? null,
  })
  await announce(work, event, service)
}

/** It is delivered. An hourly service is billed from this moment. */
export async function activateService(work: Work, id: number): Promise<void> {
  const { is_hourly } = await lockService(work, id)
  await updateService(work, id, {
    status: 'active',
    state: 'stable',
    running_since: is_hourly ? work.now : null,
  })
}

/** Leaves alone a service that is not active, and answers whether it did anything. */
export async function suspendService(
  work: Work,
  id: number,
  suspension_reason: SuspensionReason,
): Promise<boolean> {
  const service = await lockService(work, id)
  if (service.status !== 'active') return false
  await move(
    work,
    service,
    { status: 'suspended', suspension_reason, suspended_on: dateOf(work.now) },
    serviceSuspended,
  )
  return true
}

export async function resumeService(work: Work, id: number): Promise<void> {
  const service = await lockService(work, id)
  if (service.status !== 'suspended') return
  const running_since = service.is_hourly ? work.now : null
  const changes = { suspension_reason: null, suspended_on: null, resumed_on: dateOf(work.now), running_since }
  await move(work, service, { status: 'active', ...changes }, serviceResumed)
}

/** Ends it for good, and has whatever runs it delete its data. It refunds nothing. */
export async function terminateService(work: Work, id: number): Promise<void> {
  const service = await lockService(work, id)
  if (service.status === 'cancelled') return
  await move(
    work,
    service,
    { status: 'cancelled', suspension_reason: null, ended_on: dateOf(work.now) },
    serviceTerminated,
  )
}

export async function changeAutoRenew(work: Work, id: number, auto_renew: boolean): Promise<void> {
  const service = await lockService(work, id)
  if (service.status === 'cancelled') throw conflict('service_ended', 'This service has ended.')
  await updateService(work, id, { auto_renew })
  if (!auto_renew || service.suspension_reason !== 'expired') return
  const cancellation = work.db.selectFrom('service_cancellations').select('id').where('service_id', '=', id)
  if (await cancellation.executeTakeFirst())
    throw conflict('service_ending', 'This service is scheduled to end. Revoke its cancellation first.')
  await resumeService(work, id)
}

/** Answers with the account that the service belongs to. */
export async function setStatusAsStaff(
  work: Work,
  id: number,
  status: Exclude<ServiceStatus, 'pending'>,
): Promise<number> {
  const service = await lockService(work, id)
  const needed = status === 'suspended' ? 'active' : 'suspended'
  if (service.status !== needed)
    throw conflict('wrong_status', `This service is ${service.status}, not ${needed}.`)
  if (status === 'suspended') await suspendService(work, id, 'staff')
  else if (status === 'cancelled') await terminateService(work, id)
  else if (service.suspension_reason === 'expired') await changeAutoRenew(work, id, true)
  else await resumeService(work, id)
  return service.client_id
}

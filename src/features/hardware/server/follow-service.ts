import { withdrawShare } from '#features/datashares/server/index.ts'
import { takeAddressesBack } from '#features/reverse-dns/server/index.ts'
import type { Service } from '#features/services/contract.ts'
import {
  allowancesChanged,
  lockService,
  readService,
  serviceResumed,
  serviceSuspended,
  serviceTerminated,
} from '#features/services/server/index.ts'
import type { Reaction } from '#platform/events.ts'
import type { Call } from '#platform/http/route.ts'
import { asSystem, type Work } from '#platform/work.ts'
import { conflict } from '#shared/api/errors.ts'
import { openStages, type Hardware, type setContentDelivery } from '../contract.ts'
import { findAllocations, readHardware } from './allocations.ts'
import { isDeliveredByStaff } from './fulfil.ts'
import { t } from './messages.ts'
import { followUnitJob, unitLane } from './power.ts'
import { describeAddons, openWorkOrder } from './work-orders.ts'

type Held = Service & { clientId: number }

const mostQueued = 10

function forHardware(
  react: (work: Work, service: Held) => Promise<void>,
): (work: Work, about: { serviceId: number; clientId: number }) => Promise<void> {
  return async (work, { serviceId, clientId }) => {
    if (await isDeliveredByStaff(work, serviceId))
      await react(work, { ...(await readService(work, serviceId)), clientId })
  }
}

function askStaff(
  work: Work,
  { id, clientId }: Pick<Held, 'id' | 'clientId'>,
  summary: string,
): Promise<void> {
  return openWorkOrder(work, { client_id: clientId, service_id: id, kind: 'change', summary })
}

/** IPMI does it where it can, and staff where it cannot. */
async function followStatus(work: Work, service: Held): Promise<void> {
  const units = await findAllocations(work, 'service_id', service.id)
  for (const { unit_id } of units)
    await followUnitJob.enqueue(work, { unitId: unit_id }, { lane: unitLane(unit_id) })
  const isByHand = units.length === 0 || units.some((unit) => !unit.sealed_controller)
  if (isByHand && service.status !== 'pending') await askStaff(work, service, t(`follow.${service.status}`))
}

async function end(work: Work, service: Held): Promise<void> {
  const { db } = work
  const { id, clientId } = service
  const { allocations, datashare } = await readHardware(work, id)
  const itsOrders = db.selectFrom('work_orders').select('id').where('service_id', '=', id)
  const wasDelivered = await itsOrders
    .where((row) => row.and({ kind: 'delivery', stage: 'done' }))
    .executeTakeFirst()
  await db
    .updateTable('work_orders')
    .set({ stage: 'cancelled', updated_at: work.now })
    .where('service_id', '=', id)
    .where('stage', 'in', openStages)
    .execute()
  if (wasDelivered) await followStatus(work, service)
  await withdrawShare(work, datashare?.id ?? null)
  await takeAddressesBack(
    work,
    clientId,
    allocations.map(({ main_ip }) => main_ip),
  )
  await db
    .updateTable('inventory_units')
    .set({ status: wasDelivered ? 'to_wipe' : 'in_stock' })
    .where('id', 'in', db.selectFrom('allocations').select('unit_id').where('service_id', '=', id))
    .execute()
  await db.deleteFrom('allocations').where('service_id', '=', id).execute()
}

export const serviceReactions: Reaction[] = [
  serviceSuspended.on(forHardware(followStatus)),
  serviceResumed.on(forHardware(followStatus)),
  serviceTerminated.on(forHardware(end)),
  allowancesChanged.on(
    forHardware((work, service) => {
      const addons = describeAddons(service) || t('noAddons')
      return askStaff(work, service, t('allowances', { name: service.package.name, addons }))
    }),
  ),
]

export function changeContentDelivery(call: Call<typeof setContentDelivery>): Promise<Hardware> {
  return asSystem(call.work, async (work) => {
    const { id, status, client_id: clientId } = await lockService(work, call.params.id)
    const { content_delivery: before, work_orders } = await readHardware(work, id)
    if (!before)
      throw conflict('no_content_delivery', 'Only dedicated servers and colocation have these settings.')
    if (status !== 'active') throw conflict('service_not_active', `This service is ${status}.`)
    const { apac_enabled = before.apac_enabled, shared_ssl_enabled = before.shared_ssl_enabled } = call.body
    if (apac_enabled !== before.apac_enabled || shared_ssl_enabled !== before.shared_ssl_enabled) {
      if (work_orders.filter(({ stage }) => stage === 'queued').length >= mostQueued)
        throw conflict('too_many_changes', `${mostQueued} changes are waiting for our staff already.`)
      const after = { apac_enabled, shared_ssl_enabled }
      await work.db.updateTable('hardware_services').set(after).where('service_id', '=', id).execute()
      const word = (isOn: boolean): string => t(isOn ? 'on' : 'off')
      await askStaff(
        work,
        { id, clientId },
        t('contentDelivery', { apac: word(apac_enabled), ssl: word(shared_ssl_enabled) }),
      )
      call.note(after)
    }
    return readHardware(work, id)
  })
}

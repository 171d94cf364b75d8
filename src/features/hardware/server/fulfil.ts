import { shareSecret } from '#features/datashares/server/index.ts'
import { notifyClient } from '#features/notifications/server/index.ts'
import {
  attachTask,
  completeOrder,
  deliverySchema,
  deliveryWanted,
  failOrder,
  takePayment,
  type Delivery,
} from '#features/orders/server/index.ts'
import { giveAddress, takeAddressesBack } from '#features/reverse-dns/server/index.ts'
import { serviceScreenPath } from '#features/services/contract.ts'
import { lockService, readService, updateService } from '#features/services/server/index.ts'
import type { Call } from '#platform/http/route.ts'
import { defineTask } from '#platform/tasks/task.ts'
import type { Work } from '#platform/work.ts'
import { conflict, invalid } from '#shared/api/errors.ts'
import { addMonths, dateOf } from '#shared/calendar.ts'
import type { advanceWorkOrder, StaffWorkOrder } from '../contract.ts'
import { t } from './messages.ts'
import {
  announceHardware,
  describeAddons,
  loadWorkOrder,
  openWorkOrder,
  presentWorkOrder,
  type StaffRow,
} from './work-orders.ts'

export async function isDeliveredByStaff({ db }: Work, serviceId: number): Promise<boolean> {
  const found = db.selectFrom('hardware_services').select('service_id').where('service_id', '=', serviceId)
  return (await found.executeTakeFirst()) !== undefined
}

async function queueDelivery(work: Work, { serviceId, clientId }: Delivery): Promise<void> {
  const service = await readService(work, serviceId)
  const addons = describeAddons(service)
  const summary = t(addons ? 'withAddons' : 'deliver', { name: service.package.name, addons })
  await openWorkOrder(work, { client_id: clientId, service_id: serviceId, kind: 'delivery', summary })
}

/** The order stays `paid` after this, until staff finish or cancel its work order. */
export const takeOrder = defineTask<Delivery>({
  action: 'hardware.take-order',
  resource: 'services',
  input: deliverySchema,
  steps: [
    takePayment,
    {
      name: 'queue',
      title: t('queueStep'),
      deadlineSeconds: 30,
      run: ({ transact }, delivery) => transact((work) => queueDelivery(work, delivery)),
    },
  ],
})

export const takeHardwareOrders = deliveryWanted.on(async (work, { delivery }) => {
  const { serviceId, clientId, orderId } = delivery
  if (!(await isDeliveredByStaff(work, serviceId))) return
  const title = t('orderTitle', { nickname: (await lockService(work, serviceId)).nickname })
  const start = { clientId, title, input: delivery, lane: `service:${serviceId}`, serviceId }
  await attachTask(work, orderId, await takeOrder.start(work, start))
})

async function deliveryOf({ db }: Work, { service_id, client_id }: StaffRow): Promise<Delivery> {
  const order = await db
    .selectFrom('orders')
    .select(['id as orderId', 'invoice_id as invoiceId'])
    .where('service_id', '=', service_id)
    .executeTakeFirstOrThrow()
  // It is paid, so there is no try to pay that these could name.
  return { ...order, serviceId: service_id, clientId: client_id, methodId: null, attempt: '' }
}

async function handOver(work: Work, order: StaffRow, note: string, password: string): Promise<void> {
  const { service_id: id, client_id: clientId, units, nickname } = order
  if (!(await completeOrder(work, await deliveryOf(work, order))))
    throw conflict('order_not_paid', 'This order is not waiting for delivery.')
  // The days that the customer waited are not part of what they paid for.
  const { term, type, brand_id: brandId } = await lockService(work, id)
  const today = dateOf(work.now)
  await updateService(work, id, {
    start_date: today,
    period_start: today,
    next_bill_date: addMonths(today, term),
  })
  const ips = units.map(({ main_ip }) => main_ip)
  // Staff may have given the account one of them by hand.
  await takeAddressesBack(work, clientId, ips)
  for (const ip of ips) await giveAddress(work, clientId, ip)
  if (password) {
    const details = { username: 'root', ...(ips[0] && { host: ips[0] }) }
    const datashare_id = await shareSecret(work, {
      clientId,
      serviceId: id,
      type: 'server',
      details,
      secret: password,
      views: 3,
      days: 30,
    })
    await work.db
      .updateTable('hardware_services')
      .set({ datashare_id })
      .where('service_id', '=', id)
      .execute()
  }
  await notifyClient(work, { clientId, brandId, about: 'services' }, ({ link }) => ({
    subject: t('readySubject', { nickname }),
    text: t('readyText', { note, link: link(serviceScreenPath({ id, type })) }),
  }))
}

export async function advance(call: Call<typeof advanceWorkOrder>): Promise<StaffWorkOrder> {
  const { work, params, body } = call
  const { stage, note } = body
  await lockService(work, (await loadWorkOrder(work, params.id)).service_id)
  const order = await loadWorkOrder(work, params.id)
  if (order.stage === 'done' || order.stage === 'cancelled')
    throw conflict('work_order_closed', `This work order is ${order.stage} already.`)
  if (stage === 'cancelled' && !note) throw invalid({ note: 'Tell the customer why' })
  await work.db
    .updateTable('work_orders')
    .set({ stage, note, updated_at: work.now })
    .where('id', '=', order.id)
    .execute()
  if (order.kind === 'delivery' && stage === 'done') await handOver(work, order, note, body.root_password)
  if (order.kind === 'delivery' && stage === 'cancelled') await failOrder(work, await deliveryOf(work, order))
  await announceHardware(work, order.client_id)
  call.attribute({ clientId: order.client_id })
  call.note({ stage, service_id: order.service_id })
  return presentWorkOrder(await loadWorkOrder(work, order.id))
}

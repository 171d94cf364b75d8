import { randomUUID } from 'node:crypto'
import * as z from 'zod'
import { countUse } from '#features/discounts/server/index.ts'
import { creditableShares, invoicePaid, lockInvoice } from '#features/invoices/server/index.ts'
import { notifyClient } from '#features/notifications/server/index.ts'
import { collectInvoice, latestPayment, refundInvoice } from '#features/payments/server/index.ts'
import {
  activateService,
  lockService,
  terminateService,
  updateService,
} from '#features/services/server/index.ts'
import { defineEvent } from '#platform/events.ts'
import { Refusal } from '#platform/ports/refusal.ts'
import type { Step } from '#platform/tasks/step.ts'
import { loadTask, type TaskRow } from '#platform/tasks/task-row.ts'
import { defineTask } from '#platform/tasks/task.ts'
import type { Work } from '#platform/work.ts'
import { formatMinor } from '#shared/money.ts'
import { orderScreenPath, type OrderStatus, type Purchase } from '../contract.ts'
import { isHeld } from './is-held.ts'
import { t } from './messages.ts'
import { describePurchase, loadOrder, type OrderRow } from './read-order.ts'

/** What `takePayment` needs. Extend it for a task's own input. */
export const deliverySchema = z.object({
  orderId: z.int(),
  invoiceId: z.int(),
  serviceId: z.int(),
  clientId: z.int(),
  methodId: z.int().nullable(),
  attempt: z.string(),
})
export type Delivery = z.infer<typeof deliverySchema>

/**
 * An order needs a try to be paid and delivered. The feature that runs its `type` starts a task that begins
 * with `takePayment` and ends with `completeOrder`, and hands it to `attachTask`. If none does, the service
 * is activated as soon as it is paid.
 */
export const deliveryWanted = defineEvent(
  'orders.delivery-wanted',
  z.object({ type: z.string(), delivery: deliverySchema }),
)

export async function attachTask({ db }: Work, orderId: number, task: TaskRow): Promise<void> {
  await db
    .updateTable('orders')
    .set({ task_id: task.id, delivery_began: false })
    .where('id', '=', orderId)
    .execute()
}

/** Undefined when the order is not in the `from` state, so that each move happens once. */
export function moveOrder(
  { db }: Work,
  id: number,
  from: OrderStatus,
  status: OrderStatus,
): Promise<OrderRow | undefined> {
  return db
    .updateTable('orders')
    .set({ status })
    .where('id', '=', id)
    .where('status', '=', from)
    .returningAll()
    .executeTakeFirst()
}

/** Activates the service. False when that was done before. */
export async function completeOrder(work: Work, { orderId, serviceId }: Delivery): Promise<boolean> {
  await lockService(work, serviceId)
  if (!(await moveOrder(work, orderId, 'paid', 'completed'))) return false
  await activateService(work, serviceId)
  return true
}

/** An unpaid order is kept for another try. One that was paid and could not be delivered is refunded. */
export async function giveUp(
  work: Work,
  { orderId, invoiceId, serviceId, clientId }: Delivery,
): Promise<void> {
  const invoice = await lockInvoice(work, invoiceId)
  if (await isHeld(work, invoiceId)) return
  const order = await loadOrder(work, orderId)
  const audience = { clientId, brandId: invoice.brand_id, about: 'orders' } as const
  const path = orderScreenPath(orderId)
  if (order.status === 'unpaid') {
    return notifyClient(work, audience, ({ link }) => ({
      subject: t('unpaidSubject'),
      text: t('unpaidText', { description: invoice.description, link: link(path) }),
    }))
  }
  if (order.status !== 'paid') return
  // The money came in another way, just as this try gave up on it.
  if (!order.delivery_began) return void (await startDelivery(work, order, null))

  await moveOrder(work, orderId, 'paid', 'failed')
  const together = await work.db
    .selectFrom('orders')
    .select(['status', 'discount_id'])
    .where('invoice_id', '=', invoiceId)
    .execute()
  const kept = together.filter(({ status }) => status !== 'failed')
  const total =
    kept.length === 0
      ? undefined
      : ((await creditableShares(work, serviceId, Number.MAX_SAFE_INTEGER))[0]?.total ?? 0)
  const note = await refundInvoice(work, invoiceId, {
    total,
    reason: t('failedReason'),
    to: 'source',
    serviceId,
  })
  const discountId = together.find(({ discount_id }) => discount_id)?.discount_id
  if (discountId && kept.length === 0) await countUse(work, discountId, -1)
  await terminateService(work, serviceId)
  await updateService(work, serviceId, { state: 'failed' })
  const { nickname } = await lockService(work, serviceId)
  await notifyClient(work, audience, ({ link }) => ({
    subject: t('failedSubject', { nickname }),
    text: t('failedText', { amount: formatMinor(note?.total ?? 0, invoice.currency), link: link(path) }),
  }))
}

/** The first step of every delivery. Its undo refunds the order if a later step fails. */
export const takePayment: Step<Delivery> = {
  name: 'take-payment',
  title: 'Take payment',
  deadlineSeconds: 90,
  // About a day: while the gateway is silent, the card may have been charged.
  attempts: 3000,
  async run(context, { orderId, invoiceId, methodId, attempt }) {
    if (await context.transact((work) => isHeld(work, invoiceId)))
      throw new Refusal('held_for_review', t('held'))
    const obstacle = await collectInvoice(context, {
      invoiceId,
      methodId,
      attempt,
      returnPath: orderScreenPath(orderId),
    })
    if (obstacle) throw obstacle
    await context.transact(({ db }) =>
      db.updateTable('orders').set({ delivery_began: true }).where('id', '=', orderId).execute(),
    )
  },
  undo: giveUp,
}

export const deliverService = defineTask<Delivery>({
  action: 'orders.deliver-service',
  resource: 'services',
  input: deliverySchema,
  steps: [
    takePayment,
    {
      name: 'activate',
      title: t('activate'),
      deadlineSeconds: 30,
      run: async ({ transact }, delivery) => void (await transact((work) => completeOrder(work, delivery))),
    },
  ],
})

/** Starts a try to take an order's payment and deliver it. */
export async function startDelivery(
  work: Work,
  order: OrderRow,
  methodId: number | null,
  sharedAttempt?: string,
): Promise<Purchase> {
  const { id: orderId, invoice_id: invoiceId, service_id: serviceId, client_id: clientId, type } = order
  // The first tries of orders that share an invoice are one try, so a declined card is asked once.
  const attempt = sharedAttempt ?? (order.task_id === null ? `order:${invoiceId}` : randomUUID())
  const delivery = { orderId, invoiceId, serviceId, clientId, methodId, attempt }
  await deliveryWanted.emit(work, { type, delivery })
  if ((await loadOrder(work, orderId)).task_id === order.task_id) {
    const title = t('taskTitle', { nickname: (await lockService(work, serviceId)).nickname })
    await attachTask(
      work,
      orderId,
      await deliverService.start(work, {
        clientId,
        title,
        input: delivery,
        lane: `service:${serviceId}`,
        serviceId,
      }),
    )
  }
  return describePurchase(work, await loadOrder(work, orderId))
}

export async function isUnderWay(work: Work, { task_id }: OrderRow): Promise<boolean> {
  return task_id === null || ['pending', 'running'].includes((await loadTask(work, task_id)).status)
}

/** However the invoice was paid: by its own task, on the invoice's page, by transfer, or by a debit that cleared. */
export const deliverPaidOrders = invoicePaid.on(async (work, { invoiceId }) => {
  for (const { id } of await work.db
    .selectFrom('orders')
    .select('id')
    .where('invoice_id', '=', invoiceId)
    .execute()) {
    const order = await moveOrder(work, id, 'unpaid', 'paid')
    if (!order) continue
    await updateService(work, order.service_id, { state: 'creating' })
    if (!(await isUnderWay(work, order))) await startDelivery(work, order, null)
  }
})

/** The method whose payment of an invoice is still pending, if one is. */
export async function waitingMethod(work: Work, invoiceId: number): Promise<number | null> {
  const last = await latestPayment(work, invoiceId)
  return last?.status === 'pending' ? last.methodId : null
}

import { countUse } from '#features/discounts/server/index.ts'
import { refundInvoice } from '#features/payments/server/index.ts'
import { terminateService } from '#features/services/server/index.ts'
import type { Work } from '#platform/work.ts'
import { conflict } from '#shared/api/errors.ts'
import { isUnderWay, moveOrder, startDelivery } from './delivery.ts'
import { t } from './messages.ts'
import type { OrderRow } from './read-order.ts'

/** An order can be paid while it is held, by transfer or on its invoice's page. */
async function waitingOrders(work: Work, invoiceId: number): Promise<OrderRow[]> {
  const orders = await work.db
    .selectFrom('orders')
    .selectAll()
    .where('invoice_id', '=', invoiceId)
    .where('status', 'in', ['unpaid', 'paid'])
    .orderBy('id')
    .execute()
  for (const order of orders)
    if (await isUnderWay(work, order))
      throw conflict('order_busy', 'This order is still being placed. Try again in a moment.')
  return orders
}

export async function deliverHeldOrders(
  work: Work,
  invoiceId: number,
  methodId: number | null,
): Promise<void> {
  for (const order of await waitingOrders(work, invoiceId))
    await startDelivery(work, order, methodId, `reviewed:${invoiceId}`)
}

/** Cancels them, and gives back whatever was paid. */
export async function refuseHeldOrders(work: Work, invoiceId: number): Promise<void> {
  for (const order of await waitingOrders(work, invoiceId)) {
    await moveOrder(work, order.id, order.status, 'cancelled')
    await terminateService(work, order.service_id)
  }
  await refundInvoice(work, invoiceId, { reason: t('cancelledReason'), to: 'source' })
  const orders = await work.db
    .selectFrom('orders')
    .select('discount_id')
    .where('invoice_id', '=', invoiceId)
    .execute()
  for (const { discount_id } of orders) if (discount_id) await countUse(work, discount_id, -1)
}

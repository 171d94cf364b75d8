import type { Selectable } from 'kysely'
import { readInvoice } from '#features/invoices/server/index.ts'
import { latestPayment } from '#features/payments/server/index.ts'
import { readSite } from '#features/sites/server/index.ts'
import type { Tables } from '#platform/db/tables.ts'
import { loadTask, presentTask } from '#platform/tasks/task-row.ts'
import type { Work } from '#platform/work.ts'
import type { Order, Purchase } from '../contract.ts'
import { isHeld } from './is-held.ts'

export type OrderRow = Selectable<Tables['orders']>

export function loadOrder(work: Work, id: number): Promise<OrderRow> {
  return work.db.selectFrom('orders').selectAll().where('id', '=', id).executeTakeFirstOrThrow()
}

export async function describePurchase(work: Work, order: OrderRow): Promise<Purchase> {
  if (order.task_id === null) throw new Error(`Order ${order.id} has no task`)
  const { id, service_id, site_id, invoice_id } = order
  return {
    order_id: id,
    service_id,
    site_id,
    invoice_id,
    task: presentTask(await loadTask(work, order.task_id)),
  }
}

export async function readOrder(work: Work, id: number): Promise<Order> {
  // The task first: whatever is read after it is then at least as far on as the task says.
  const { task } = await describePurchase(work, await loadOrder(work, id))
  const order = await loadOrder(work, id)
  const invoice = await readInvoice(work, order.invoice_id)
  const site = order.site_id === null ? null : await readSite(work, order.site_id)
  const bought = await work.db
    .selectFrom('services')
    .innerJoin('packages', 'packages.id', 'services.package_id')
    .select(['packages.id', 'packages.name', 'packages.label'])
    .where('services.id', '=', order.service_id)
    .executeTakeFirstOrThrow()
  return {
    ...order,
    identity: invoice.description,
    order_date: order.created_at.toISOString(),
    total: invoice.total,
    currency: invoice.currency,
    service_host: site?.domain ?? null,
    package: bought,
    package_label: bought.label,
    invoice,
    site,
    task,
    is_held: await isHeld(work, order.invoice_id),
    payment: await latestPayment(work, order.invoice_id),
  }
}

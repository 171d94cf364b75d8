import { sql, type Selectable, type SelectQueryBuilder } from 'kysely'
import type { Service } from '#features/services/contract.ts'
import type { Tables } from '#platform/db/tables.ts'
import { publish } from '#platform/live.ts'
import type { Work } from '#platform/work.ts'
import { notFound } from '#shared/api/errors.ts'
import type { StaffWorkOrder, WorkOrder } from '../contract.ts'
import { t } from './messages.ts'

type WorkOrderRow = Selectable<Tables['work_orders']>
export type StaffRow = WorkOrderRow & Omit<StaffWorkOrder, keyof WorkOrder>

export function presentWorkOrder<Row extends WorkOrderRow>(
  row: Row,
): Omit<Row, 'created_at' | 'updated_at'> & Pick<WorkOrder, 'created_at' | 'updated_at'> {
  return { ...row, created_at: row.created_at.toISOString(), updated_at: row.updated_at.toISOString() }
}

export function selectWorkOrders({
  db,
}: Work): SelectQueryBuilder<Tables, 'work_orders' | 'services', StaffRow> {
  return db
    .selectFrom('work_orders')
    .innerJoin('services', 'services.id', 'service_id')
    .selectAll('work_orders')
    .select([
      'nickname',
      'package_id',
      'location_id',
      sql<string>`(select name from clients where id = services.client_id)`.as('client'),
      sql<StaffRow['units']>`(select coalesce(json_agg(held order by allocation_id), '[]') from (
        select allocations.id as allocation_id, unit.id, label, main_ip, hostname
        from allocations join inventory_units unit on unit.id = unit_id where service_id = services.id) held)`.as(
        'units',
      ),
    ])
}

export async function loadWorkOrder(work: Work, id: number): Promise<StaffRow> {
  const row = await selectWorkOrders(work).where('work_orders.id', '=', id).executeTakeFirst()
  if (!row) throw notFound('work order')
  return row
}

export function announceHardware(work: Work, clientId: number): Promise<void> {
  return publish(work, clientId, 'services', { topic: 'changed', feature: 'hardware' })
}

export async function openWorkOrder(
  work: Work,
  order: Pick<WorkOrderRow, 'client_id' | 'service_id' | 'kind' | 'summary'>,
): Promise<void> {
  await work.db
    .insertInto('work_orders')
    .values({ ...order, stage: 'queued', created_at: work.now, updated_at: work.now })
    .onConflict((delivery) => delivery.doNothing())
    .execute()
  await announceHardware(work, order.client_id)
}

export function describeAddons({ addons }: Service): string {
  return addons.map(({ qty, name }) => t('addon', { qty, name })).join(', ')
}

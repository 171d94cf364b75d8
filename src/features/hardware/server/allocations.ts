import { sql, type Selectable } from 'kysely'
import { findDatashare } from '#features/datashares/server/index.ts'
import type { ServiceStatus } from '#features/services/contract.ts'
import type { Tables } from '#platform/db/tables.ts'
import type { BeforeTransaction } from '#platform/http/route.ts'
import type { Platform } from '#platform/platform.ts'
import { controllerSchema, type Controller, type Ipmi } from '#platform/ports/ipmi.ts'
import { asSystem, type Work } from '#platform/work.ts'
import { setIpmiAgent, type Allocation, type Hardware } from '../contract.ts'
import { presentWorkOrder } from './work-orders.ts'

export interface AllocationRow
  extends
    Selectable<Tables['allocations']>,
    Pick<Selectable<Tables['inventory_units']>, 'main_ip' | 'link_status' | 'sealed_controller'> {
  status: ServiceStatus
  driver: string | null
  sealed_address: string | null
}

/** It sees every account's, so the caller has checked whose the service or the allocation is. */
export function findAllocations(work: Work, by: 'id' | 'service_id', id: number): Promise<AllocationRow[]> {
  return asSystem(work, ({ db }) =>
    db
      .selectFrom('allocations')
      .innerJoin('inventory_units as unit', 'unit.id', 'unit_id')
      .innerJoin('services', 'services.id', 'service_id')
      .leftJoin('ipmi_agents as agent', 'agent.location_id', 'unit.location_id')
      .selectAll('allocations')
      .select(['main_ip', 'link_status', 'sealed_controller', 'services.status', 'driver', 'sealed_address'])
      .where(sql.ref(`allocations.${by}`), '=', id)
      .orderBy('allocations.id')
      .execute(),
  )
}

export function presentAllocation(row: AllocationRow): Hardware['allocations'][number] {
  const { id, service_id, hostname, main_ip, link_status } = row
  const is_rebootable = row.status === 'active' && row.sealed_controller !== null
  return {
    id,
    service_id,
    hostname,
    main_ip,
    link_status,
    is_rebootable,
    is_sandbox: row.driver === 'sandbox',
  }
}

export function connectIpmi({ ports, secrets }: Platform, sealedAddress: string): Ipmi {
  return ports.ipmi(setIpmiAgent.body.parse(JSON.parse(secrets.open(sealedAddress))))
}

/** Undefined for a unit without a controller. */
export function reachController(
  platform: Platform,
  { sealed_controller, sealed_address }: Pick<AllocationRow, 'sealed_controller' | 'sealed_address'>,
): { ipmi: Ipmi; controller: Controller } | undefined {
  if (!sealed_controller || !sealed_address) return undefined
  const controller = controllerSchema.parse(JSON.parse(platform.secrets.open(sealed_controller)))
  return { ipmi: connectIpmi(platform, sealed_address), controller }
}

async function readPower(platform: Platform, row: AllocationRow): Promise<Allocation['power_status']> {
  try {
    const reached = reachController(platform, row)
    return (
      (await reached?.ipmi.readChassisPower(reached.controller, AbortSignal.timeout(10_000))) ?? 'unknown'
    )
  } catch (error) {
    platform.log.warn({ err: error, unit: row.unit_id }, 'A controller did not tell its power')
    return 'unknown'
  }
}

/** With the power that each one's controller tells now. */
export async function readAllocations(
  { platform, transact }: BeforeTransaction,
  by: 'id' | 'service_id',
  id: number,
): Promise<Allocation[]> {
  const rows = await transact((work) => findAllocations(work, by, id))
  return Promise.all(
    rows.map(async (row) => ({ ...presentAllocation(row), power_status: await readPower(platform, row) })),
  )
}

export async function readHardware(work: Work, id: number): Promise<Hardware> {
  const own = await work.db
    .selectFrom('hardware_services')
    .innerJoin('services', 'services.id', 'service_id')
    .select(['apac_enabled', 'shared_ssl_enabled', 'datashare_id', 'type'])
    .where('service_id', '=', id)
    .executeTakeFirst()
  const orders = work.db.selectFrom('work_orders').selectAll().where('service_id', '=', id)
  return {
    allocations: (await findAllocations(work, 'service_id', id)).map(presentAllocation),
    content_delivery: own?.type === 'dedicated' || own?.type === 'colocation' ? own : null,
    datashare: await findDatashare(work, own?.datashare_id ?? null),
    work_orders: (await orders.orderBy('id', 'desc').limit(20).execute()).map(presentWorkOrder),
  }
}

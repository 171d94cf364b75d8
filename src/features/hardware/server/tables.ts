import type { Generated } from 'kysely'
import type { Stage, Unit, WorkOrder } from '../contract.ts'

interface OfService {
  client_id: number
  service_id: number
}

declare module '#platform/db/tables.ts' {
  interface Tables {
    ipmi_agents: { location_id: number; driver: 'sandbox' | 'agent'; sealed_address: string }
    inventory_units: {
      id: Generated<number>
      label: string
      package_id: number
      location_id: number
      main_ip: string
      sealed_controller: string | null
      link_status: Generated<Unit['link_status']>
      status: Generated<Unit['status']>
    }
    allocations: OfService & { id: Generated<number>; unit_id: number; hostname: string }
    hardware_services: OfService & {
      apac_enabled: Generated<boolean>
      shared_ssl_enabled: Generated<boolean>
      datashare_id: number | null
    }
    work_orders: OfService & {
      id: Generated<number>
      kind: WorkOrder['kind']
      summary: string
      stage: Stage
      note: Generated<string>
      created_at: Date
      updated_at: Date
    }
  }
}

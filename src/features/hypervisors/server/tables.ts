import type { Generated } from 'kysely'
import type { HypervisorDetail, Size } from '../contract.ts'

declare module '#platform/db/tables.ts' {
  interface Tables {
    hypervisors: Size & {
      id: Generated<number>
      name: string
      location_id: number
      driver: HypervisorDetail['driver']
      sealed_address: string
      accepts_servers: Generated<boolean>
      version: string
      images: string[]
      has_console_log: boolean
      seen_at: Date
    }
    os_images: {
      id: Generated<number>
      distribution: string
      version: string
      arch: string
      file: string
      min_disk: number
      is_offered: Generated<boolean>
    }
    ip_pools: {
      id: Generated<number>
      location_id: number
      network: string
      gateway: string
      first_ip: string
      last_ip: string
      nameservers: string[]
    }
    pool_addresses: { ip: string; pool_id: number; client_id: number; service_id: number }
  }
}

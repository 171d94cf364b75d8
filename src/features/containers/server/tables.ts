import type { Generated } from 'kysely'
import type { ContainerService } from '#shared/container-services.ts'

declare module '#platform/db/tables.ts' {
  interface Tables {
    container_types: { addon_id: number; service: ContainerService; version: string; release: string }
    site_containers: {
      id: Generated<number>
      client_id: number
      site_id: number
      addon_id: number
      sealed_password: string
      is_billed: Generated<boolean>
    }
  }
}

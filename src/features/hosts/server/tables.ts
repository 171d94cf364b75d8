import type { Generated } from 'kysely'
import type { WebHostAddress } from '#platform/ports/web-host.ts'

declare module '#platform/db/tables.ts' {
  interface Tables {
    hosts: {
      id: Generated<number>
      name: string
      location_id: number
      driver: WebHostAddress['driver']
      sealed_address: string
      ip: string
      http_port: number
      https_port: Generated<number>
      temp_domain_suffix: string
      php_versions: string[]
      installers: string[]
      /** How many sites it holds at most. */
      capacity: number
      panel_url: string | null
      accepts_sites: Generated<boolean>
    }
  }
}

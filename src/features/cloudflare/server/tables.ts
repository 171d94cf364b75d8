import type { Generated } from 'kysely'
import type { SecurityLevel } from '../contract.ts'

declare module '#platform/db/tables.ts' {
  interface Tables {
    site_cloudflare: {
      client_id: number
      site_id: number
      addon_id: number
      domain: string
      is_wanted: Generated<boolean>
      has_begun: Generated<boolean>
      reference: string | null
      is_active: Generated<boolean>
      name_servers: Generated<string[]>
      security_level: SecurityLevel
      always_https: boolean
      always_online: boolean
    }
  }
}

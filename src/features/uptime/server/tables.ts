import type { Generated } from 'kysely'
import type { Outage } from '../contract.ts'

declare module '#platform/db/tables.ts' {
  interface Tables {
    site_outages: {
      id: Generated<number>
      client_id: number
      site_id: number
      cause: Outage['cause']
      http_status: number | null
      started_at: Date
      is_confirmed: Generated<boolean>
      ended_at: Date | null
    }
    uptime_rounds: { host_id: number; first_at: Date; last_at: Date }
  }
}

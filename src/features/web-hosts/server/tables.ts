import type { Generated } from 'kysely'

declare module '#platform/db/tables.ts' {
  interface Tables {
    host_invitations: {
      id: Generated<number>
      token_hash: string
      name: string
      location_id: number
      ip: string
      agent_ip: string
      temp_domain_suffix: string
      capacity: number
      expires_at: Date
    }
  }
}

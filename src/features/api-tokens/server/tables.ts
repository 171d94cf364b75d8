import type { Generated } from 'kysely'
import type { Json } from '#platform/db/tables.ts'
import type { Permissions } from '#shared/permissions.ts'

declare module '#platform/db/tables.ts' {
  interface Tables {
    api_tokens: {
      id: Generated<number>
      /** Null for a member of staff's. */
      client_id: number | null
      user_id: number
      name: string
      token_hash: string
      last_characters: string
      permissions: Json<Permissions> | null
      created_at: Date
      expires_at: Date | null
      last_used_at: Date | null
      last_used_ip: string | null
    }
  }
}

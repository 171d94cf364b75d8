import type { Generated } from 'kysely'
import type { Json } from '#platform/db/tables.ts'

declare module '#platform/db/tables.ts' {
  interface Tables {
    datashares: {
      id: Generated<number>
      uuid: Generated<string>
      client_id: number
      site_id: number | null
      service_id: number | null
      type: string
      details: Json<Record<string, string>>
      sealed_secret: string | null
      uses: Generated<number>
      max_uses: number | null
      expires_at: Date | null
      created_at: Date
    }
  }
}

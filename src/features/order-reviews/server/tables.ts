import type { Generated } from 'kysely'
import type { ReviewStatus } from '../contract.ts'

declare module '#platform/db/tables.ts' {
  interface Tables {
    order_reviews: {
      id: Generated<number>
      client_id: number
      invoice_id: number
      method_id: number | null
      status: ReviewStatus
      reasons: string[]
      ip: string | null
      note: Generated<string>
      decided_by: number | null
      created_at: Date
    }
  }
}

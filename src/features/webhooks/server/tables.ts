import type { Generated } from 'kysely'
import type { Delivery, EventType } from '../contract.ts'

declare module '#platform/db/tables.ts' {
  interface Tables {
    webhooks: {
      id: Generated<number>
      url: string
      events: EventType[]
      is_enabled: boolean
      sealed_secret: string
    }
    webhook_deliveries: {
      id: Generated<string>
      webhook_id: number
      event: string
      body: string
      status: Generated<Delivery['status']>
      attempts: Generated<number>
      outcome: string | null
      created_at: Date
      tried_at: Date | null
    }
  }
}

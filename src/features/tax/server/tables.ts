import type { Generated } from 'kysely'
import type { CalendarDate } from '#shared/calendar.ts'
import type { Exemption } from '../contract.ts'

declare module '#platform/db/tables.ts' {
  interface Tables {
    sellers: {
      brand_id: number
      legal_name: string
      country: string
      tax_id: string
      prices_include_tax: boolean
      transfer_instructions: string
    }
    tax_rates: {
      id: Generated<number>
      country: string
      state: string
      name: string
      /** Parts per million: 9.975% is 99750. */
      rate_ppm: number
      first_day: CalendarDate
      last_day: CalendarDate | null
    }
    tax_documents: {
      id: Generated<number>
      client_id: number
      file_key: string
      name: string
      type: string
      size: number
      created_at: Date
    }
    tax_exemptions: {
      id: Generated<number>
      client_id: number
      country: string
      number: string
      document_ids: number[]
      status: Exemption['status']
      /** VIES approved it, and staff did not. */
      is_reverse_charge_only: Generated<boolean>
      /** For staff only. */
      warning: string | null
      note: string | null
      created_at: Date
    }
  }
}

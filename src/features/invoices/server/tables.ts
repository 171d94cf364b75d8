import type { Generated } from 'kysely'
import type { PostalAddress } from '#features/addresses/contract.ts'
import type { TaxTreatment } from '#features/tax/contract.ts'
import type { TaxAmount } from '#features/tax/server/index.ts'
import type { Json } from '#platform/db/tables.ts'
import type { CalendarDate } from '#shared/calendar.ts'
import type { Language } from '#shared/language.ts'
import type { InvoiceStatus, Seller } from '../contract.ts'

declare module '#platform/db/tables.ts' {
  interface Tables {
    invoice_counters: { brand_id: number; last_number: number; last_credit_note: Generated<number> }
    credit_notes: {
      id: Generated<number>
      client_id: number
      brand_id: number
      invoice_id: number
      service_id: number | null
      /** Null for one that was imported. */
      number: number | null
      full_id: string
      reason: string
      issue_date: CalendarDate
      subtotal: number
      tax: number
      total: number
    }
    invoices: {
      id: Generated<number>
      language: Generated<Language>
      client_id: number
      brand_id: number
      /** Null for one that was imported. */
      number: number | null
      full_id: string
      description: string
      /** Being overdue is not stored: it follows from the due date. */
      status: Exclude<InvoiceStatus, 'overdue'>
      invoice_date: CalendarDate
      due_date: CalendarDate
      paid_date: CalendarDate | null
      currency: string
      subtotal: number
      tax: number
      total: number
      seller: Json<Seller>
      bill_to: Json<PostalAddress>
      tax_treatment: TaxTreatment
      taxes: Json<TaxAmount[]>
      prices_include_tax: boolean
      buyer_tax_id: string | null
    }
    invoice_lines: {
      id: Generated<number>
      client_id: number
      invoice_id: number
      service_id: number | null
      description: string
      quantity: number
      price: number
      total: number
      period_start: CalendarDate | null
      period_end: CalendarDate | null
    }
    billed_periods: { client_id: number; service_id: number; period_start: CalendarDate; invoice_id: number }
  }
}

import type { Generated, JSONColumnType } from 'kysely'
import type { CalendarDate } from '#shared/calendar.ts'
import type { Domain, DomainStatus, TldField } from '../contract.ts'

declare module '#platform/db/tables.ts' {
  interface Tables {
    tlds: {
      id: Generated<number>
      tld: string
      package_id: number
      position: number
      allows_idn: boolean
      needs_phone: boolean
      fields: JSONColumnType<TldField[]>
    }
    tld_prices: { package_id: number; currency: string; register_fee: number; transfer_fee: number }
    domains: {
      id: Generated<number>
      client_id: number
      service_id: number
      tld_id: number
      domain: string
      unicode_name: string
      type: 'register' | 'transfer'
      status: DomainStatus
      reference: string
      contacts: JSONColumnType<Domain['contact']>
      tld_data: JSONColumnType<Record<string, string>>
      nameservers: string[]
      is_locked: Generated<boolean>
      is_leaving: Generated<boolean>
      expires_on: CalendarDate | null
      noticed_days: number | null
      problem: string | null
      sealed_auth_code: string | null
    }
    domain_renewals: {
      client_id: number
      service_id: number
      period_start: CalendarDate
      invoice_id: number
      years: number
      is_done: Generated<boolean>
    }
  }
}

import type { Generated } from 'kysely'
import type { CalendarDate } from '#shared/calendar.ts'
import type { Commission, PartnerLink, Payout, PayoutType, Programme, Referral } from '../contract.ts'

declare module '#platform/db/tables.ts' {
  interface Tables {
    partner_levels: {
      id: Generated<number>
      name: string
      /** Rates are in hundredths of a percent. */
      one_time_rate: number
      recurring_rate: number
      recurring_months: number | null
      is_default: boolean
    }
    partner_links: {
      id: Generated<number>
      client_id: number
      code: string
      name: string
      target: string
      status: PartnerLink['status']
      hits: Generated<number>
      created_at: Date
    }
    partner_hits: { client_id: number; day: CalendarDate; hits: number }
    referrals: {
      id: Generated<number>
      client_id: number
      referred_id: number
      programme: Programme
      link_id: number | null
      status: Referral['status']
      referred_date: CalendarDate
    }
    commissions: {
      id: Generated<number>
      client_id: number
      referral_id: number
      programme: Programme
      invoice_id: number
      service_id: number
      description: string
      pricing_type: Commission['pricing_type']
      rate: number
      amount: number
      currency: string
      credit_date: CalendarDate
      available_date: CalendarDate
      payout_id: number | null
    }
    payout_destinations: {
      client_id: number
      method: Exclude<PayoutType, 'credit'>
      summary: string
      sealed_details: string
      is_chosen: Generated<boolean>
    }
    payouts: {
      id: Generated<number>
      key: Generated<string>
      client_id: number
      programme: Programme
      method: PayoutType
      destination: string | null
      sealed_details: string | null
      amount: number
      currency: string
      status: Payout['status']
      /** How often PayPal was asked to send it. */
      tries: Generated<number>
      reference: string | null
      problem: string | null
      payout_date: CalendarDate
    }
  }
}

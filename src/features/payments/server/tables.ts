import type { Generated } from 'kysely'
import type { Dispute, GatewayRefund, MethodKind } from '#platform/ports/payment-gateway.ts'
import type { CalendarDate } from '#shared/calendar.ts'
import type { PaymentStatus, PaymentType } from '../contract.ts'

declare module '#platform/db/tables.ts' {
  interface Tables {
    payment_methods: {
      id: Generated<number>
      client_id: number
      kind: MethodKind
      gateway: string
      sealed_token: string
      /** So that one setup, sent twice, gives one method. */
      token_hash: string | null
      name: string
      type: string
      last4: string | null
      expiry_month: number | null
      expiry_year: number | null
      /** Null once the notice is sent. */
      expiry_notice_date: CalendarDate | null
      bank_name: string | null
      routing_number: string | null
      is_primary: boolean
      /** Its row stays for the payments that were made with it. */
      removed_at: Date | null
    }
    gateway_customers: { client_id: number; gateway: string; reference: string }
    payments: {
      id: Generated<number>
      key: Generated<string>
      client_id: number
      invoice_id: number
      /** Both are null for a bank transfer. */
      method_id: number | null
      gateway: string | null
      attempt: string
      type: PaymentType
      method: string
      amount: number
      currency: string
      status: PaymentStatus
      reference: string | null
      failure_message: string | null
      confirmation_url: string | null
      return_url: string | null
      payment_date: CalendarDate
      created_at: Date
    }
    refunds: {
      id: Generated<number>
      key: Generated<string>
      client_id: number
      payment_id: number
      amount: number
      status: GatewayRefund['status']
      /** Null until the gateway has it. */
      reference: string | null
      created_at: Date
    }
    disputes: {
      id: Generated<number>
      client_id: number
      payment_id: number
      reference: string
      amount: number
      reason: string
      status: Dispute['status']
      turns: number
      created_at: Date
    }
  }
}

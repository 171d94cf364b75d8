import * as z from 'zod'
import { addressSchema } from '#features/addresses/contract.ts'
import { serviceTypes } from '#features/services/contract.ts'
import { supportTierSchema } from '#features/tickets/contract.ts'
import { anyMember } from '#shared/access.ts'
import { defineEndpoint } from '#shared/api/endpoint.ts'
import { amountSchema, proseSchema } from '#shared/fields.ts'

export const clientSchema = z
  .object({
    id: z.int(),
    name: z.string(),
    external_key: z.string(),
    /** The support PIN. Null for a member who may not read the account. */
    pin: z.string().nullable(),
    support_tier: supportTierSchema,
    /** Null for a member who may not read tickets. */
    open_ticket_count: z.int().nullable(),
    /** In seconds. */
    start_date: z.int(),
    currency: z.string(),
    affiliate_info: z.object({ is_affiliate: z.boolean(), level: z.string().nullable() }),
    /** Null for a member who may not read invoices. */
    billing: z
      .object({
        currency: z.string(),
        amount_due: amountSchema,
        amount_overdue: amountSchema,
        credit_amount: amountSchema,
        payment_type: z.string(),
        address: addressSchema.nullable(),
      })
      .nullable(),
    /** Null without a claim, and for a member who may not read the account. */
    tax_exempt: z.object({ number: z.string(), status: z.string() }).nullable(),
    /** Whether it has addresses that can be given a reverse record, and whether any has one. Null without `dns`. */
    reverse_dns: z.object({ has_addresses: z.boolean(), has_records: z.boolean() }).nullable(),
    /** What the active services cost a month. Null as `billing` is. */
    mrc: amountSchema.nullable(),
    /** By type, without the cancelled. Empty for a member who may not read services. */
    service_counts: z.partialRecord(z.enum(serviceTypes), z.int()),
  })
  .meta({ id: 'Client' })
export type Client = z.infer<typeof clientSchema>

export const getClient = defineEndpoint({
  name: 'home.client',
  summary: 'The current account, with its balance and counts of services',
  method: 'GET',
  path: '/api/v1/client/self',
  access: anyMember,
  output: clientSchema,
})

export const getClientLegacy = defineEndpoint({
  ...getClient,
  name: 'home.client-legacy',
  path: '/client/self',
})

export const noticeSchema = z
  .object({
    type: z.enum(['cloud-account:status', 'order:unpaid', 'order:fraud', 'invoice:overdue']),
    severity: z.enum(['warning', 'danger']),
    message: proseSchema,
    /** The screen where it can be dealt with. */
    path: z.string(),
  })
  .meta({ id: 'Notice' })
export type Notice = z.infer<typeof noticeSchema>

export const listNotices = defineEndpoint({
  name: 'home.notices',
  summary: 'What needs attention, among the things that the caller may read',
  method: 'GET',
  path: '/api/v1/client/hud',
  access: anyMember,
  output: z.array(noticeSchema),
})

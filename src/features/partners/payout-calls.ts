import * as z from 'zod'
import { can } from '#shared/access.ts'
import { defineEndpoint } from '#shared/api/endpoint.ts'
import { listQuery } from '#shared/api/list-query.ts'
import { amountSchema, dateSchema, emailField, idField, idParams, line, proseSchema } from '#shared/fields.ts'
import { achAccountField, routingNumberField, swiftField, wireAccountField } from './bank-fields.ts'

export const payoutTypes = ['credit', 'paypal', 'wire', 'ach'] as const
export type PayoutType = (typeof payoutTypes)[number]
export const payoutStatuses = ['pending', 'succeeded', 'failed'] as const

const bank = { payee_name: line(140), bank_name: line(140) }

export const instructionsSchema = z.discriminatedUnion(
  'method',
  [
    z.object({
      method: z.literal('paypal'),
      paypal_email: emailField.max(127, 'PayPal takes addresses of at most 127 characters'),
    }),
    z.object({
      method: z.literal('wire'),
      ...bank,
      payee_address: line(200),
      account_number: wireAccountField,
      swift_code: swiftField,
    }),
    z.object({
      method: z.literal('ach'),
      ...bank,
      account_number: achAccountField,
      routing_number: routingNumberField,
      account_type: z.enum(['checking', 'savings']).default('checking'),
    }),
  ],
  { error: 'Choose paypal, wire or ach' },
)
export type Instructions = z.output<typeof instructionsSchema>

export const payoutSettingsSchema = z
  .object({
    /** The account's. */
    id: z.int(),
    payout_type: z.enum(payoutTypes),
    /** A bank account is shown only by its last digits. */
    destinations: z.array(z.object({ method: z.enum(payoutTypes), summary: z.string() })),
  })
  .meta({ id: 'PayoutSettings' })
export type PayoutSettings = z.infer<typeof payoutSettingsSchema>

export const getPayoutSettings = defineEndpoint({
  name: 'partners.payout-settings',
  summary: 'How the partner is paid',
  method: 'GET',
  path: '/api/v1/affiliate/payout-type',
  access: can('read', 'affiliate-settings'),
  output: payoutSettingsSchema,
})

export const setPayoutType = defineEndpoint({
  name: 'partners.set-payout-type',
  impersonation: 'refused',
  summary: "Be paid as account credit, or by a method whose instructions are saved. `id` is the account's.",
  method: 'POST',
  path: '/api/v1/affiliate/payout-type',
  access: can('write', 'affiliate-settings'),
  body: z.object({ payout_type: z.enum(payoutTypes), id: idField().optional() }),
  output: payoutSettingsSchema,
})

export const saveInstructions = defineEndpoint({
  name: 'partners.save-instructions',
  summary: "Say where payouts go from now on. The account's owners are told by mail.",
  method: 'POST',
  path: '/api/v1/client/payment-instructions',
  access: can('write', 'affiliate-settings'),
  fresh: true,
  body: instructionsSchema,
  output: payoutSettingsSchema,
  rateLimit: { max: 30, seconds: 60 },
})

export const payoutSchema = z
  .object({
    id: z.int(),
    payout_date: dateSchema,
    method: z.enum(payoutTypes),
    destination: z.string().nullable(),
    amount: amountSchema,
    currency: z.string(),
    status: z.enum(payoutStatuses),
    reference: z.string().nullable(),
    problem: proseSchema.nullable(),
  })
  .meta({ id: 'Payout' })
export type Payout = z.infer<typeof payoutSchema>

export const listPayouts = defineEndpoint({
  name: 'partners.payouts',
  summary: "The partner's payouts",
  method: 'GET',
  path: '/api/v1/affiliate-payout',
  access: can('read', 'affiliate'),
  query: listQuery(['payout_date', 'amount'], {}),
  output: payoutSchema,
  list: true,
})

export const getStatement = defineEndpoint({
  name: 'partners.statement',
  summary:
    "The commissions and reversals that add up to a payout. A failed payout's have gone back to the balance.",
  method: 'GET',
  path: '/api/v1/affiliate-payout/{id}/statement',
  access: can('read', 'affiliate'),
  owner: { param: 'id', table: 'payouts' },
  params: idParams,
  output: z.null(),
  download: 'text/csv; charset=utf-8',
})

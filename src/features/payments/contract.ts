import * as z from 'zod'
import { creditNoteSchema, invoiceDetailSchema, invoiceSchema } from '#features/invoices/contract.ts'
import { anyone, can, evenUnverified, staffIn } from '#shared/access.ts'
import { amountField } from '#shared/amount-fields.ts'
import { defineEndpoint } from '#shared/api/endpoint.ts'
import { between, listQuery } from '#shared/api/list-query.ts'
import { amountSchema, dateSchema, idField, idParams, line, proseSchema } from '#shared/fields.ts'
import { cardNumberField, expiryField, securityCodeField } from './card-fields.ts'
import { methodKinds, paymentTypes, setupToken } from './method-calls.ts'

export * from './method-calls.ts'

export const paymentStatuses = ['pending', 'succeeded', 'failed', 'refunded'] as const
export type PaymentStatus = (typeof paymentStatuses)[number]

export const paymentSchema = z
  .object({
    id: z.int(),
    amount: amountSchema,
    /** The status is `refunded` once this is all of it. */
    refunded_amount: amountSchema,
    currency: z.string(),
    status: z.enum(paymentStatuses),
    payment_date: dateSchema,
    /** The gateway's id for it. */
    reference: z.string().nullable(),
    type: z.string(),
    /** Such as "Visa ending 4242". */
    method: proseSchema,
    failure_message: proseSchema.nullable(),
    /** Set while the bank waits for the card holder. The sandbox bank takes `return_url` in its query. */
    confirmation_url: z.string().nullable(),
    /** Set where the payer's bank was asked to take it back. */
    dispute: z.enum(['open', 'won', 'lost']).nullable(),
    invoice: z.object({ id: z.int(), full_id: z.string(), description: z.string() }),
  })
  .meta({ id: 'Payment' })
export type Payment = z.infer<typeof paymentSchema>

export const listPayments = defineEndpoint({
  name: 'payments.list',
  summary: 'Payments and attempts to pay, newest first',
  method: 'GET',
  path: '/payment',
  access: can('read', 'payments'),
  query: listQuery(['payment_date', 'amount', 'id'], {
    'filter[status]': z.enum(paymentStatuses).optional(),
    'filter[invoice_id]': idField().optional(),
    'range[payment_date]': between(dateSchema),
  }).extend({ invoice_id: idField().optional() }),
  output: paymentSchema,
  list: true,
})

export const getAmountsDue = defineEndpoint({
  name: 'payments.new',
  summary: 'What there is to pay, and the credit that goes to it first',
  method: 'GET',
  path: '/payment/new',
  access: can('read', 'payments'),
  output: z.object({
    invoices: z.array(invoiceSchema),
    credit_amount: amountSchema,
    currency: z.string(),
    payment_type: z.enum(paymentTypes),
  }),
})

export const mostInvoicesAtOnce = 25

const paymentRunSchema = z.object({
  uuid: z.uuid(),
  /** `failed` if any invoice's payment did, else `pending` if any is. */
  status: z.enum(['pending', 'succeeded', 'failed']),
  failure_message: proseSchema.nullable(),
  confirmation_url: z.string().nullable(),
  invoice_ids: z.array(z.int()),
  method_id: z.int().nullable(),
  /** One for each invoice that was charged. An invoice that credit covered has none. */
  payments: z.array(paymentSchema),
})
export type PaymentRun = z.infer<typeof paymentRunSchema>

export const payInvoices = defineEndpoint({
  name: 'payments.pay',
  summary: 'Pay one invoice or several: from credit first, then by the given or the default method',
  method: 'POST',
  path: '/payment/new',
  access: can('write', 'payments'),
  body: z.object({
    invoice_id: idField().optional(),
    invoice_ids: z.array(idField()).max(mostInvoicesAtOnce).default([]),
    /** The primary method of this kind, unless one is named. `credit` charges nothing. */
    payment_method: z
      .preprocess(
        (kind) => (typeof kind === 'string' && /card/i.test(kind) ? 'creditcard' : kind),
        z.enum([...methodKinds, 'credit']),
      )
      .optional(),
    /** The id of any method on file. */
    creditcard_id: idField().optional(),
    /** These pay with a card that is not kept. */
    token: setupToken.optional(),
    number: cardNumberField.optional(),
    expiration: expiryField.optional(),
    cvv: securityCodeField.optional(),
  }),
  output: paymentRunSchema,
  creates: true,
  spendsMoney: true,
  rateLimit: { max: 30, seconds: 60 },
})

export const refreshPayment = defineEndpoint({
  name: 'payments.refresh',
  summary: "Ask the gateway how a pending payment stands, as after the bank's confirmation",
  method: 'POST',
  path: '/api/v1/payment/{id}/refresh',
  access: evenUnverified(can('write', 'payments')),
  owner: { param: 'id', table: 'payments' },
  params: idParams,
  output: paymentSchema,
  rateLimit: { max: 60, seconds: 60 },
})

export const receiveWebhook = defineEndpoint({
  name: 'payments.webhook',
  summary: 'Where a gateway sends its signed events: `stripe` or `paypal`',
  method: 'POST',
  path: '/api/v1/webhook/{gateway}',
  access: anyone,
  params: z.object({ gateway: z.enum(['stripe', 'paypal']) }),
  output: z.null(),
})

export const getAnyInvoice = defineEndpoint({
  name: 'payments.any-invoice',
  summary: "Any account's invoice, with its payments",
  method: 'GET',
  path: '/api/v1/staff/invoice/{id}',
  access: staffIn('billing', 'support'),
  params: idParams,
  output: z.object({
    ...invoiceDetailSchema.shape,
    client_id: z.int(),
    client_name: z.string(),
    /** What credit notes can still take off it. */
    creditable: amountSchema,
    payments: z.array(paymentSchema),
  }),
})

export const creditInvoice = defineEndpoint({
  name: 'payments.credit-invoice',
  summary: 'Correct an invoice with a credit note. What was paid beyond the rest is given back.',
  method: 'POST',
  path: '/api/v1/staff/invoice/{id}/credit-note',
  access: staffIn('billing'),
  params: idParams,
  body: z.object({
    /** With tax. All that is left unless given. */
    amount: amountField.optional(),
    reason: line(200),
    refund_to: z.enum(['source', 'credit']).default('source'),
  }),
  output: creditNoteSchema,
  creates: true,
  spendsMoney: true,
})

export const recordTransfer = defineEndpoint({
  name: 'payments.record-transfer',
  summary:
    'Record a bank transfer, once for each reference and invoice. What exceeds the invoice becomes credit.',
  method: 'POST',
  path: '/api/v1/staff/invoice/{id}/transfer',
  access: staffIn('billing'),
  params: idParams,
  body: z.object({ amount: amountField, reference: line(100) }),
  output: paymentSchema,
  creates: true,
})

export const identifyPayment = defineEndpoint({
  name: 'payments.identify',
  summary:
    "Settle a payment whose answer was lost, by the reference that the gateway's dashboard shows for it",
  method: 'POST',
  path: '/api/v1/staff/payment/{id}/settle',
  access: staffIn('billing'),
  params: idParams,
  body: z.object({
    reference: line(100).pipe(z.string().regex(/^[\w-]+$/, 'This is no reference of a gateway')),
  }),
  output: paymentSchema,
})

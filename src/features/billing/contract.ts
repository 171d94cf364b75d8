import * as z from 'zod'
import { previewSchema } from '#features/invoices/contract.ts'
import { paymentTypes } from '#features/payments/contract.ts'
import { anyone, can, staffIn } from '#shared/access.ts'
import { currencyField } from '#shared/amount-fields.ts'
import { defineEndpoint } from '#shared/api/endpoint.ts'
import { amountSchema, dateSchema, idParams, proseSchema } from '#shared/fields.ts'

export const getBillingOverview = defineEndpoint({
  name: 'billing.overview',
  summary: 'The balance, how it is paid, and the next invoice as things stand',
  method: 'GET',
  path: '/api/v1/billing',
  access: can('read', 'invoices'),
  output: z.object({
    currency: z.string(),
    amount_due: amountSchema,
    amount_overdue: amountSchema,
    credit_amount: amountSchema,
    payment_type: z.enum(paymentTypes),
    /** Such as "Visa ending 4242". */
    default_method: z.object({ identity: proseSchema, is_expired: z.boolean() }).nullable(),
    /** One for each brand that bills on the first day with anything to bill. Metered use is what is known so far. */
    next_invoices: z.array(previewSchema.extend({ date: dateSchema, description: proseSchema })),
    /** Only until the first invoice or credit. */
    can_change_currency: z.boolean(),
  }),
})

export const listCurrencies = defineEndpoint({
  name: 'billing.currencies',
  summary: 'The currencies in which the catalogue has prices',
  method: 'GET',
  path: '/api/v1/currency',
  access: anyone,
  output: z.array(z.string()),
})

export const changeCurrency = defineEndpoint({
  name: 'billing.change-currency',
  summary: 'Choose the currency of an account that has no invoice or credit yet',
  method: 'POST',
  path: '/api/v1/billing/currency',
  access: can('write', 'account'),
  body: z.object({ currency: currencyField }),
  output: z.object({ currency: z.string() }),
})

export const listMatters = defineEndpoint({
  name: 'billing.matters',
  summary: 'What billing cannot settle without staff, oldest first, 500 at most',
  method: 'GET',
  path: '/api/v1/staff/billing/attention',
  access: staffIn('billing'),
  output: z.array(
    z.object({
      kind: z.enum([
        'set-aside',
        'termination',
        'tax-exemption',
        'dispute',
        'unanswered-payment',
        'unfinished-refund',
      ]),
      /** Of the account, the service, the exemption or the payment. */
      id: z.int(),
      client_id: z.int(),
      client_name: z.string(),
      /** Set where it is about a payment. */
      invoice_id: z.int().nullable(),
      since: dateSchema,
      detail: z.string(),
    }),
  ),
})

export const releaseAccount = defineEndpoint({
  name: 'billing.release-account',
  summary: 'Bill an account that was set aside again. It catches up at once.',
  method: 'POST',
  path: '/api/v1/staff/client/{id}/release',
  access: staffIn('billing'),
  params: idParams,
  output: z.null(),
})

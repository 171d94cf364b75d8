import * as z from 'zod'
import { can, staffIn } from '#shared/access.ts'
import { amountField, currencyField } from '#shared/amount-fields.ts'
import { defineEndpoint } from '#shared/api/endpoint.ts'
import { listQuery } from '#shared/api/list-query.ts'
import { amountSchema, dateSchema, idParams, line, proseSchema, wholeNumber } from '#shared/fields.ts'

/** A `held` credit is not spent until it is released. */
export const creditStatuses = ['available', 'held', 'used', 'expired'] as const

export const creditSchema = z
  .object({
    id: z.int(),
    amount: amountSchema,
    remaining_amount: amountSchema,
    currency: z.string(),
    credit_date: dateSchema,
    /** The last day on which it can be spent. */
    last_day: dateSchema.nullable(),
    description: proseSchema,
    status: z.enum(creditStatuses),
  })
  .meta({ id: 'Credit' })
export type Credit = z.infer<typeof creditSchema>

export const listCredits = defineEndpoint({
  name: 'credits.list',
  summary: 'Credits, newest first',
  method: 'GET',
  path: '/credit',
  access: can('read', 'credits'),
  query: listQuery(['credit_date', 'amount', 'id'], { 'filter[status]': z.enum(creditStatuses).optional() }),
  output: creditSchema,
  list: true,
})

const oneCredit = {
  path: '/credit/{id}',
  owner: { param: 'id', table: 'credits' },
  params: idParams,
  output: creditSchema,
} as const

export const getCredit = defineEndpoint({
  ...oneCredit,
  name: 'credits.get',
  summary: 'One credit',
  method: 'GET',
  access: can('read', 'credits'),
})

export const releaseCredit = defineEndpoint({
  ...oneCredit,
  name: 'credits.release',
  summary: 'Make a held credit available, so that the next invoices use it',
  method: 'POST',
  action: 'release-credit',
  access: can('write', 'credits'),
})

export const redeemCredit = defineEndpoint({
  name: 'credits.redeem',
  summary: 'Turn a code into credit',
  method: 'POST',
  path: '/credit',
  access: can('write', 'credits'),
  body: z.object({ code: line(100) }),
  output: creditSchema,
  creates: true,
  rateLimit: { max: 10, seconds: 60 },
})

export const giveCredit = defineEndpoint({
  name: 'credits.grant',
  summary: 'Give an account credit, in its own currency',
  method: 'POST',
  path: '/api/v1/staff/client/{id}/credit',
  access: staffIn('billing'),
  params: idParams,
  body: z.object({
    amount: amountField,
    description: line(200),
    held: z.boolean().default(false),
    last_day: dateSchema.optional(),
  }),
  output: creditSchema,
  creates: true,
  spendsMoney: true,
})

export const createCreditCode = defineEndpoint({
  name: 'credits.create-code',
  summary: 'Make a code that each account can redeem once. It is shown only in this reply.',
  method: 'POST',
  path: '/api/v1/staff/credit-code',
  access: staffIn('billing'),
  body: z.object({
    /** A random one unless given. */
    code: line(100).min(8, 'Use at least 8 characters').optional(),
    description: line(200),
    amount: amountField,
    currency: currencyField,
    max_uses: wholeNumber(1, 1e6, 'Must be from 1 to 1000000').default(1),
    last_day: dateSchema.optional(),
    /** How long the credit lasts once it is redeemed. */
    valid_days: wholeNumber(1, 3650, 'Must be from 1 to 3650').optional(),
  }),
  output: z.object({ id: z.int(), code: z.string() }),
  creates: true,
})

import * as z from 'zod'
import { anyone, staffIn } from '#shared/access.ts'
import { amountField, currencyField } from '#shared/amount-fields.ts'
import { defineEndpoint } from '#shared/api/endpoint.ts'
import { listQuery } from '#shared/api/list-query.ts'
import {
  amountSchema,
  dateSchema,
  idField,
  idParams,
  line,
  proseSchema,
  termField,
  wholeNumber,
} from '#shared/fields.ts'

export const checkDiscount = defineEndpoint({
  name: 'discounts.check',
  summary: 'What a code takes off a package. One that cannot be used is refused with the reason.',
  method: 'POST',
  path: '/order/check-discount',
  effect: 'reads',
  access: anyone,
  body: z.object({
    discount_code: line(50),
    package_id: idField(),
    term: termField.default(1),
    /** The price to take it off. The package's fee unless given. */
    amount: amountField.optional(),
  }),
  output: z.object({
    code: z.string(),
    description: proseSchema,
    is_recurring: z.boolean(),
    currency: z.string(),
    amount: amountSchema,
    discount: amountSchema,
    total: amountSchema,
  }),
  rateLimit: { max: 30, seconds: 60 },
})

const discountSchema = z.object({
  id: z.int(),
  code: z.string(),
  percent_off: z.int().nullable(),
  amount_off: amountSchema.nullable(),
  currency: z.string().nullable(),
  is_recurring: z.boolean(),
  first_day: dateSchema.nullable(),
  last_day: dateSchema.nullable(),
  package_ids: z.array(z.int()),
  max_uses: z.int().nullable(),
  uses: z.int(),
})
export type ShownDiscount = z.infer<typeof discountSchema>

const staffCall = {
  path: '/api/v1/staff/discount',
  access: staffIn('billing'),
  output: discountSchema,
} as const

export const listDiscounts = defineEndpoint({
  ...staffCall,
  name: 'discounts.list',
  summary: 'Discount codes, newest first',
  method: 'GET',
  query: listQuery(['id', 'code'], {}),
  list: true,
})

export const createDiscount = defineEndpoint({
  ...staffCall,
  name: 'discounts.create',
  summary: "Make a code that takes a percentage off an order, or an amount off its package's fee",
  method: 'POST',
  body: z.object({
    code: line(50).toUpperCase(),
    percent_off: wholeNumber(1, 100, 'Must be from 1 to 100').optional(),
    amount_off: amountField.optional(),
    currency: currencyField.optional(),
    /** It applies to every renewal too, even after `last_day`. */
    is_recurring: z.boolean().default(false),
    first_day: dateSchema.optional(),
    last_day: dateSchema.optional(),
    /** Empty for every package. */
    package_ids: z.array(idField()).max(250).default([]),
    max_uses: wholeNumber(1, 1e9, 'Must be a whole number from 1').optional(),
  }),
  creates: true,
})

export const endDiscount = defineEndpoint({
  ...staffCall,
  name: 'discounts.set-last-day',
  summary: 'Change the last day on which a code can be used. What it takes off never changes.',
  method: 'PATCH',
  path: '/api/v1/staff/discount/{id}',
  params: idParams,
  body: z.object({ last_day: dateSchema.nullable() }),
})

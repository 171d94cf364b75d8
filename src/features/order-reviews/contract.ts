import * as z from 'zod'
import { staffIn } from '#shared/access.ts'
import { currencyField } from '#shared/amount-fields.ts'
import { defineEndpoint } from '#shared/api/endpoint.ts'
import { listQuery } from '#shared/api/list-query.ts'
import {
  amountSchema,
  countryField,
  idParams,
  optionalLine,
  proseSchema,
  timeSchema,
  wholeNumber,
} from '#shared/fields.ts'

const access = staffIn('billing')

/** `cancelled` by the customer, or after waiting as long as an unpaid order may. */
export const reviewStatuses = ['pending', 'approved', 'rejected', 'cancelled'] as const
export type ReviewStatus = (typeof reviewStatuses)[number]

const reviewSchema = z.object({
  id: z.int(),
  status: z.enum(reviewStatuses),
  /** The rules that held it, as sentences. */
  reasons: z.array(proseSchema),
  client_id: z.int(),
  client_name: z.string(),
  invoice_id: z.int(),
  description: z.string(),
  total: amountSchema,
  currency: z.string(),
  is_paid: z.boolean(),
  country: z.string(),
  ip: z.string().nullable(),
  note: z.string(),
  decided_by: z.string().nullable(),
  created_at: timeSchema,
})
export type Review = z.infer<typeof reviewSchema>

export const listReviews = defineEndpoint({
  name: 'order-reviews.list',
  summary: 'Orders that were held for a fraud review: those that wait, oldest first, and then the rest',
  method: 'GET',
  path: '/api/v1/staff/order-review',
  access,
  query: listQuery(['id'], { 'filter[status]': z.enum(reviewStatuses).optional() }),
  output: reviewSchema,
  list: true,
})

export const decideReview = defineEndpoint({
  name: 'order-reviews.decide',
  summary: 'Decide on a held order. Approving charges and delivers it, and rejecting cancels and refunds it.',
  method: 'POST',
  path: '/api/v1/staff/order-review/{id}',
  access,
  params: idParams,
  body: z.object({ status: z.enum(['approved', 'rejected']), note: optionalLine(500).default('') }),
  output: z.null(),
})

/** A list, or one text with commas or line breaks between its items. */
function listField<Item>(item: z.ZodType<Item, string>, most: number): z.ZodType<Item[], string | string[]> {
  return z.union([z.string().max(50_000), z.array(z.string())]).transform((given, context) => {
    const texts = (typeof given === 'string' ? given.split(/[,;\r\n]+/) : given)
      .map((text) => text.trim())
      .filter(Boolean)
    if (texts.length > most) context.addIssue(`Give at most ${most}`)
    return [...new Set(texts.slice(0, most))].flatMap((text) => {
      const { data, error } = item.safeParse(text)
      if (data !== undefined) return [data]
      context.addIssue(`${text.slice(0, 60)}: ${error?.issues[0]?.message ?? ''}`)
      return []
    })
  })
}

const mailDomainField = z
  .string()
  .toLowerCase()
  .transform((text) => text.replace(/^(@|\*\.)/, ''))
  .pipe(
    z
      .string()
      .max(253)
      .regex(/^([\p{L}\p{N}-]+\.)*[\p{L}\p{N}-]+$/u, 'Write a domain, such as example.com'),
  )

const count = z
  .union([z.string(), z.number()])
  .transform((given) => (given === '' ? 0 : given))
  .pipe(wholeNumber(0, 1000, 'Must be a whole number from 0 to 1000'))

/** 0, `false` or an empty list turns a rule off. */
export const rulesSchema = z.object({
  /** By currency. An order whose total is above it is held. */
  largest_orders: z.record(z.string(), amountSchema),
  /** Within 24 hours. The purchase after this many is held. */
  most_purchases: z.int(),
  /** Within 24 hours. A purchase after this many is held. */
  most_declines: z.int(),
  countries: z.array(z.string()),
  email_domains: z.array(z.string()),
  unverified_email: z.boolean(),
  /** No rule applies to an account that made a payment at least this long ago. */
  trusted_after_days: z.int(),
})
export type Rules = z.infer<typeof rulesSchema>

const ofRules = { path: '/api/v1/staff/order-review-rules', access } as const

export const getRules = defineEndpoint({
  ...ofRules,
  name: 'order-reviews.rules',
  summary: 'The rules that hold an order for review, and the currencies that are sold in',
  method: 'GET',
  output: rulesSchema.extend({ currencies: z.array(z.string()) }),
})

export const saveRules = defineEndpoint({
  ...ofRules,
  name: 'order-reviews.save-rules',
  summary: 'Change the rules that hold an order for review. 0 or an empty value turns one off.',
  method: 'PUT',
  body: z.object({
    largest_orders: z.record(currencyField, z.string().trim().max(20)),
    most_purchases: count,
    most_declines: count,
    countries: listField(countryField, 250),
    email_domains: listField(mailDomainField, 2000),
    unverified_email: z.boolean(),
    trusted_after_days: count,
  }),
  output: rulesSchema,
})

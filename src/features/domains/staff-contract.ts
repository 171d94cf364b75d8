import * as z from 'zod'
import { anyStaff, staffOnly } from '#shared/access.ts'
import { amountField, currencyField } from '#shared/amount-fields.ts'
import { defineEndpoint } from '#shared/api/endpoint.ts'
import { toAsciiName } from '#shared/domain-name.ts'
import { amountSchema, line, wholeNumber } from '#shared/fields.ts'
import { domainSummarySchema, listDomains, tldFieldSchema } from './contract.ts'

const tldField = line(100)
  .transform((typed) => toAsciiName(typed.replace(/^\./, '')) ?? '')
  .pipe(z.string().regex(/^[a-z][a-z0-9.-]+$/, 'Enter an ending like com or co.uk'))

const settings = z.object({
  /** Off, it is still renewed. */
  is_sold: z.boolean().default(true),
  /** The lowest come first in a search. */
  position: wholeNumber(0, 10_000, 'Must be from 0 to 10000').default(100),
  allows_idn: z.boolean().default(false),
  needs_phone: z.boolean().default(true),
  fields: z.array(tldFieldSchema).max(20).default([]),
})

export const staffTldSchema = settings.extend({
  id: z.int(),
  tld: z.string(),
  package_id: z.int(),
  prices: z.array(
    z.object({
      currency: z.string(),
      register_fee: amountSchema,
      renew_fee: amountSchema,
      transfer_fee: amountSchema,
      privacy_fee: amountSchema.nullable(),
    }),
  ),
})
export type StaffTld = z.infer<typeof staffTldSchema>

export const listAllTlds = defineEndpoint({
  name: 'domains.all-tlds',
  summary: 'All endings, with their prices in each currency',
  method: 'GET',
  path: '/api/v1/staff/tld',
  access: staffOnly,
  output: z.array(staffTldSchema),
})

export const saveTld = defineEndpoint({
  name: 'domains.save-tld',
  summary: 'Add an ending, or replace its settings and prices. Domains that are sold keep their price.',
  method: 'PUT',
  path: '/api/v1/staff/tld',
  access: staffOnly,
  body: settings.extend({
    tld: tldField,
    /** For one year. Without a `privacy_fee` that add-on is not offered. */
    prices: z
      .array(
        z.object({
          currency: currencyField,
          register_fee: amountField,
          renew_fee: amountField,
          transfer_fee: amountField,
          privacy_fee: amountField.nullish(),
        }),
      )
      .min(1, 'Give the prices in one currency at least')
      .max(50)
      .refine(
        (all) => new Set(all.map(({ currency }) => currency)).size === all.length,
        'Name each currency once',
      ),
  }),
  output: staffTldSchema,
})

export const listAllDomains = defineEndpoint({
  ...listDomains,
  name: 'domains.list-all',
  summary: "All accounts' domains. By expiry, it begins with those that have run out and are still held.",
  path: '/api/v1/staff/domain',
  access: anyStaff,
  output: domainSummarySchema.extend({ client_id: z.int() }),
})

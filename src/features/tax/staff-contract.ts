import * as z from 'zod'
import { staffIn, staffOnly } from '#shared/access.ts'
import { defineEndpoint } from '#shared/api/endpoint.ts'
import { listQuery } from '#shared/api/list-query.ts'
import { countryField, dateSchema, idParams, line, optionalLine } from '#shared/fields.ts'

const rateSchema = z.object({
  id: z.int(),
  country: z.string(),
  state: z.string(),
  name: z.string(),
  rate: z.string(),
  first_day: dateSchema,
  last_day: dateSchema.nullable(),
})
export type TaxRate = z.infer<typeof rateSchema>

export const listTaxRates = defineEndpoint({
  name: 'tax.rates',
  summary: 'Tax rates, past and future',
  method: 'GET',
  path: '/api/v1/staff/tax-rate',
  access: staffIn('billing'),
  query: listQuery(['country', 'first_day', 'id'], { 'filter[country]': countryField.optional() }),
  output: rateSchema,
  list: true,
})

const percentError = 'Enter a percentage from 0 to 100, with at most 4 decimals'

export const setTaxRate = defineEndpoint({
  name: 'tax.set-rate',
  summary: 'Set a tax from a day on. Its earlier rate ends the day before, and a rate of 0 ends the tax.',
  method: 'POST',
  path: '/api/v1/staff/tax-rate',
  access: staffIn('billing'),
  body: z.object({
    country: countryField,
    state: optionalLine(50).toUpperCase().default(''),
    name: line(50),
    rate: z
      .union([z.string(), z.number()], { error: percentError })
      .transform((value) => String(value).replace(',', '.').replace('%', '').trim())
      .pipe(z.string().regex(/^(100|\d{1,2}(\.\d{1,4})?)$/, percentError)),
    first_day: dateSchema,
  }),
  output: rateSchema,
  creates: true,
})

const sellerFields = z.object({
  legal_name: line(200),
  country: countryField,
  /** With its country's prefix, as it is printed. */
  tax_id: optionalLine(50).default(''),
  prices_include_tax: z.boolean().default(false),
  /** The bank account to pay into. Customers can choose bank transfer once it is set. */
  transfer_instructions: z.string().trim().max(1000).default(''),
})

export const setSeller = defineEndpoint({
  name: 'tax.set-seller',
  summary: "Set who sells under a brand, for that brand's invoices from now on",
  method: 'PUT',
  path: '/api/v1/staff/brand/{id}/seller',
  access: staffOnly,
  params: idParams,
  body: sellerFields,
  output: z.null(),
})

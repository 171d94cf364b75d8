import * as z from 'zod'
import { postalAddressSchema } from '#features/addresses/contract.ts'
import { taxLineSchema, taxTreatments } from '#features/tax/contract.ts'
import { can, staffIn } from '#shared/access.ts'
import { defineEndpoint } from '#shared/api/endpoint.ts'
import { between, containing, listQuery } from '#shared/api/list-query.ts'
import { amountSchema, dateSchema, idField, idParams, proseSchema } from '#shared/fields.ts'

export const invoiceStatuses = ['open', 'paid', 'overdue', 'void', 'refunded'] as const
export type InvoiceStatus = (typeof invoiceStatuses)[number]

export const invoiceSchema = z
  .object({
    id: z.int(),
    /** The number printed on it. */
    full_id: z.string(),
    description: z.string(),
    status: z.enum(invoiceStatuses),
    invoice_date: dateSchema,
    due_date: dateSchema,
    paid_date: dateSchema.nullable(),
    currency: z.string(),
    subtotal: amountSchema,
    tax: amountSchema,
    total: amountSchema,
    due: amountSchema,
    has_payments: z.boolean(),
    is_payable: z.boolean(),
    order_id: z.int().nullable(),
  })
  .meta({ id: 'Invoice' })
export type Invoice = z.infer<typeof invoiceSchema>

export const creditNoteSchema = z
  .object({
    id: z.int(),
    full_id: z.string(),
    invoice_id: z.int(),
    reason: z.string(),
    issue_date: dateSchema,
    total: amountSchema,
    currency: z.string(),
  })
  .meta({ id: 'CreditNote' })
export type CreditNote = z.infer<typeof creditNoteSchema>

export const sellerSchema = z.object({
  name: z.string(),
  address: z.array(z.string()),
  email: z.string(),
  country: z.string().optional(),
  tax_id: z.string().optional(),
  transfer_instructions: z.string().optional(),
})
export type Seller = z.infer<typeof sellerSchema>

export const invoiceDetailSchema = invoiceSchema
  .extend({
    /** Both as they were on the day of issue. */
    seller: sellerSchema,
    bill_to: postalAddressSchema,
    buyer_tax_id: z.string().nullable(),
    tax_treatment: z.enum(taxTreatments),
    taxes: z.array(taxLineSchema),
    /** Then the lines add up to `total`, and otherwise to `subtotal`. */
    prices_include_tax: z.boolean(),
    /** How much of it account credit paid. */
    credit_applied: amountSchema,
    credit_notes: z.array(creditNoteSchema),
    line_items: z.array(
      z.object({
        id: z.int(),
        description: z.string(),
        quantity: z.int(),
        price: amountSchema,
        total: amountSchema,
        service_id: z.int().nullable(),
        /** The first and the last day paid for. */
        period_start: dateSchema.nullable(),
        period_end: dateSchema.nullable(),
      }),
    ),
  })
  .meta({ id: 'InvoiceDetail' })
export type InvoiceDetail = z.infer<typeof invoiceDetailSchema>

export function invoiceScreenPath(id: number): string {
  return `/billing/invoices/${id}`
}

export const listInvoices = defineEndpoint({
  name: 'invoices.list',
  summary: 'Invoices, newest first',
  method: 'GET',
  path: '/api/v1/invoice',
  access: can('read', 'invoices'),
  query: listQuery(['invoice_date', 'due_date', 'total', 'id'], {
    'filter[id]': idField().optional(),
    'filter[status]': z.enum(invoiceStatuses).optional(),
    'filter[service_id]': idField().optional(),
    'match[description]': containing,
    'match[full_id]': containing,
    'range[invoice_date]': between(dateSchema),
    'range[due_date]': between(dateSchema),
  }),
  output: invoiceSchema,
  list: true,
})

export const getSpending = defineEndpoint({
  name: 'invoices.spending',
  summary: 'The twelve months up to the newest invoice, in its currency, without what was voided or refunded',
  method: 'GET',
  path: '/api/v1/invoice/by-month',
  access: can('read', 'invoices'),
  output: z.object({
    months: z.array(z.object({ start: dateSchema, total: amountSchema, currency: z.string() })),
  }),
})

export const getInvoice = defineEndpoint({
  name: 'invoices.get',
  summary: 'One invoice, with its lines',
  method: 'GET',
  path: '/invoice/{id}',
  access: can('read', 'invoices'),
  owner: { param: 'id', table: 'invoices' },
  params: idParams,
  output: invoiceDetailSchema,
})

export const listAllInvoices = defineEndpoint({
  ...listInvoices,
  name: 'invoices.list-all',
  summary: "Every account's invoices, newest first",
  path: '/api/v1/staff/invoice',
  access: staffIn('billing', 'support'),
  query: listInvoices.query.extend({ 'filter[client_id]': idField().optional() }),
  output: invoiceSchema.extend({ client_id: z.int(), client_name: z.string() }),
})

const download = { method: 'GET', access: can('read', 'invoices'), output: z.null() } as const
const ofInvoice = { ...download, owner: getInvoice.owner, params: idParams }
const ofCreditNote = { ...download, owner: { param: 'id', table: 'credit_notes' }, params: idParams }

export const exportInvoices = defineEndpoint({
  ...download,
  name: 'invoices.export',
  summary: 'Invoices and credit notes as CSV, a row each, oldest first',
  path: '/api/v1/invoice/csv',
  query: z.object({ 'range[invoice_date]': between(dateSchema) }),
  download: 'text/csv; charset=utf-8',
})

export const getInvoiceCsv = defineEndpoint({
  ...ofInvoice,
  name: 'invoices.csv',
  summary: "One invoice's lines and taxes as CSV",
  path: '/api/v1/invoice/{id}/csv',
  download: 'text/csv; charset=utf-8',
})

export const getInvoicePdf = defineEndpoint({
  ...ofInvoice,
  name: 'invoices.pdf',
  summary: 'An invoice as PDF',
  path: '/api/v1/invoice/{id}/pdf',
  download: 'application/pdf',
  rateLimit: { max: 120, seconds: 60 },
})

export const getInvoiceUbl = defineEndpoint({
  ...ofInvoice,
  name: 'invoices.ubl',
  summary: 'An invoice as UBL 2.1, following EN 16931',
  path: '/api/v1/invoice/{id}/ubl',
  download: 'application/xml',
})

export const getCreditNotePdf = defineEndpoint({
  ...ofCreditNote,
  name: 'invoices.credit-note-pdf',
  summary: 'A credit note as PDF',
  path: '/api/v1/credit-note/{id}/pdf',
  download: 'application/pdf',
  rateLimit: { max: 120, seconds: 60 },
})

const forStaff = {
  method: 'GET',
  access: listAllInvoices.access,
  params: idParams,
  download: 'application/pdf',
  output: z.null(),
} as const

export const getAnyInvoicePdf = defineEndpoint({
  ...forStaff,
  name: 'invoices.any-pdf',
  summary: "Any account's invoice as PDF",
  path: '/api/v1/staff/invoice/{id}/pdf',
})

export const getAnyCreditNotePdf = defineEndpoint({
  ...forStaff,
  name: 'invoices.any-credit-note-pdf',
  summary: "Any account's credit note as PDF",
  path: '/api/v1/staff/credit-note/{id}/pdf',
})

export const getCreditNoteUbl = defineEndpoint({
  ...ofCreditNote,
  name: 'invoices.credit-note-ubl',
  summary: 'A credit note as UBL 2.1, following EN 16931',
  path: '/api/v1/credit-note/{id}/ubl',
  download: 'application/xml',
})

/** An invoice that is not issued yet. The one that follows comes from the same calculation. */
export const previewSchema = z.object({
  currency: z.string(),
  lines: z.array(z.object({ description: proseSchema, total: amountSchema })),
  taxes: z.array(taxLineSchema),
  prices_include_tax: z.boolean(),
  tax: amountSchema,
  total: amountSchema,
})
export type Preview = z.infer<typeof previewSchema>

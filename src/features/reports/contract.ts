import * as z from 'zod'
import { staffIn } from '#shared/access.ts'
import { currencyField } from '#shared/amount-fields.ts'
import { defineEndpoint } from '#shared/api/endpoint.ts'
import { amountSchema, dateSchema } from '#shared/fields.ts'

export const longestYears = 5
export const ageBands = ['current', '1-30', '31-60', '61-90', 'over-90'] as const
export const reportNames = ['revenue', 'churn', 'ageing', 'tax', 'ledger'] as const
export type ReportName = (typeof reportNames)[number]

const day = z.iso
  .date('Write a date as YYYY-MM-DD')
  .refine((text) => text >= '1990', 'Choose a day from 1990 on')

/** Unless given: the currency that most accounts pay in, and this month with the eleven before it. */
const query = z.object({ currency: currencyField.optional(), from: day.optional(), to: day.optional() })
export type ReportQuery = z.infer<typeof query>

const report = { method: 'GET', access: staffIn('billing'), query } as const

const scopeSchema = z.object({
  currency: z.string(),
  /** All that accounts pay in. Amounts are never converted. */
  currencies: z.array(z.string()),
  from: dateSchema,
  to: dateSchema,
})
export type ReportScope = z.infer<typeof scopeSchema>

const month = z.string().meta({ description: 'YYYY-MM' })

export const getRevenueReport = defineEndpoint({
  ...report,
  name: 'reports.revenue',
  summary: 'Monthly recurring revenue at the end of each month, and what moved it',
  path: '/api/v1/staff/report/revenue',
  output: scopeSchema.extend({
    months: z.array(
      z.object({
        month,
        opening: amountSchema,
        added: amountSchema,
        /** Upgrades less downgrades. */
        changed: amountSchema,
        lost: amountSchema,
        closing: amountSchema,
        services: z.int(),
      }),
    ),
  }),
})

export const getChurnReport = defineEndpoint({
  ...report,
  name: 'reports.churn',
  summary: 'Customers and recurring revenue lost in each month',
  path: '/api/v1/staff/report/churn',
  output: scopeSchema.extend({
    months: z.array(
      z.object({
        month,
        /** At the month's start. */
        customers: z.int(),
        gained: z.int(),
        lost: z.int(),
        /** Null where there was nothing to lose. */
        customer_percent: z.number().nullable(),
        lost_revenue: amountSchema,
        revenue_percent: z.number().nullable(),
      }),
    ),
  }),
})

export const getAgeingReport = defineEndpoint({
  ...report,
  name: 'reports.ageing',
  summary: 'What is owed today by days overdue, and the 25 accounts that owe most. It ignores the dates.',
  path: '/api/v1/staff/report/ageing',
  output: scopeSchema.extend({
    total: amountSchema,
    bands: z.array(z.object({ band: z.enum(ageBands), invoices: z.int(), due: amountSchema })),
    debtors: z.array(
      z.object({
        id: z.int(),
        name: z.string(),
        invoices: z.int(),
        days_overdue: z.int(),
        due: amountSchema,
      }),
    ),
  }),
})

export const getTaxReport = defineEndpoint({
  ...report,
  name: 'reports.tax',
  summary: 'Sales and tax by place and rate: invoices less credit notes, each on its day of issue',
  path: '/api/v1/staff/report/tax',
  output: scopeSchema.extend({
    net: amountSchema,
    tax: amountSchema,
    months: z.array(z.object({ month, tax: amountSchema })),
    /** A sale with two taxes counts in the `net` of both. */
    rates: z.array(
      z.object({
        seller: z.string(),
        country: z.string(),
        state: z.string(),
        treatment: z.enum(['taxed', 'none', 'exempt', 'reverse-charge']),
        name: z.string(),
        percent: z.number(),
        net: amountSchema,
        tax: amountSchema,
      }),
    ),
  }),
})

export const getLedgerReport = defineEndpoint({
  ...report,
  name: 'reports.ledger',
  summary: 'A trial balance, in which debits are positive, and the revenue booked in each month',
  path: '/api/v1/staff/report/ledger',
  output: scopeSchema.extend({
    months: z.array(z.object({ month, revenue: amountSchema })),
    accounts: z.array(
      z.object({
        account: z.string(),
        opening: amountSchema,
        debits: amountSchema,
        credits: amountSchema,
        closing: amountSchema,
      }),
    ),
  }),
})

export const exportReport = defineEndpoint({
  ...report,
  name: 'reports.export',
  summary: 'A report as CSV. Ageing has a row for each unpaid invoice, and the ledger for each line.',
  path: '/api/v1/staff/report/{name}/csv',
  params: z.object({ name: z.enum(reportNames) }),
  download: 'text/csv; charset=utf-8',
  output: z.null(),
})

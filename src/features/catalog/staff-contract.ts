import * as z from 'zod'
import { staffOnly } from '#shared/access.ts'
import { amountField, currencyField } from '#shared/amount-fields.ts'
import { defineEndpoint } from '#shared/api/endpoint.ts'
import { countryField, idField, idParams, line, optionalLine, wholeNumber } from '#shared/fields.ts'

const setting = { method: 'PUT', access: staffOnly, params: idParams, output: z.null() } as const
const count = (least: number): z.ZodType<number, number | string> =>
  wholeNumber(least, 1e15, `Must be a whole number from ${least}`)

const size = wholeNumber(0, 2e9, 'Must be a whole number from 0 to 2000000000').default(0)
const adding = {
  method: 'POST',
  access: staffOnly,
  output: z.object({ id: z.int() }),
  creates: true,
} as const

export const addLocation = defineEndpoint({
  ...adding,
  name: 'catalog.add-location',
  summary: 'Add a place where services can run',
  path: '/api/v1/staff/location',
  body: z.object({ location: line(100), location_code: line(50), country: countryField }),
})

export const addServerPackage = defineEndpoint({
  ...adding,
  name: 'catalog.add-server-package',
  summary: 'Add a size of cloud server, or something that staff deliver',
  path: '/api/v1/staff/server-package',
  body: z
    .object({
      type: z.enum(['virt-guest', 'dedicated', 'colocation', 'enterprise-cloud', 'generic']),
      label: line(100),
      name: line(100),
      description: optionalLine(250).default(''),
      cpu: wholeNumber(0, 512, 'Must be a whole number from 0 to 512').default(0),
      /** Megabytes. */
      ram: size,
      disk: size,
      bandwidth: size,
      /** How many units of the inventory one order takes. A cloud server takes none. */
      inventory_units: wholeNumber(0, 50, 'Must be a whole number from 0 to 50').default(1),
      currency: currencyField,
      monthly_fee: amountField,
      annual_fee: amountField,
    })
    .refine(({ type, cpu, ram, disk }) => type !== 'virt-guest' || (cpu > 0 && ram > 0 && disk > 0), {
      path: ['cpu'],
      error: 'A cloud server needs cpu, ram and disk',
    }),
})

export const setPrice = defineEndpoint({
  ...setting,
  name: 'catalog.set-price',
  summary:
    "Set a package's fees, or those of one of its add-ons, in a currency. What was bought keeps its price.",
  path: '/api/v1/staff/package/{id}/price',
  body: z.object({
    addon_id: idField().optional(),
    currency: currencyField,
    monthly_fee: amountField,
    annual_fee: amountField,
  }),
})

export const setMeter = defineEndpoint({
  ...setting,
  name: 'catalog.set-meter',
  summary: "Set what a month's use beyond the allowance costs, for those who buy the package from now on",
  path: '/api/v1/staff/package/{id}/meter',
  body: z.object({
    currency: currencyField,
    /** `disk` and `bandwidth` are in megabytes, and come on top of the service's own allowance. */
    metric: line(50),
    name: line(100),
    unit: line(20),
    aggregation: z.enum(['sum', 'peak']),
    included: count(0).default(0),
    /** How much of the metric is one unit. A begun unit counts. */
    unit_size: count(1).default(1),
    unit_fee: amountField,
  }),
})

export const setResizeTargets = defineEndpoint({
  ...setting,
  name: 'catalog.set-resize-targets',
  summary: 'Set the packages that this one can be resized to. Null allows every listed one of its kind.',
  path: '/api/v1/staff/package/{id}/resize-whitelist',
  body: z.object({ package_ids: z.array(idField()).max(250).nullable() }),
})

import * as z from 'zod'
import { previewSchema } from '#features/invoices/contract.ts'
import { serviceSchema } from '#features/services/contract.ts'
import { can } from '#shared/access.ts'
import { defineEndpoint } from '#shared/api/endpoint.ts'
import {
  amountSchema,
  idField,
  idParams,
  optionalLine,
  proseSchema,
  termField,
  wholeNumber,
} from '#shared/fields.ts'

export const mostOfOneAddon = 100
const quantity = (least: number): z.ZodType<number, number | string> =>
  wholeNumber(least, mostOfOneAddon, `Must be from ${least} to ${mostOfOneAddon}`)

export const changeEstimateSchema = previewSchema
  .extend({
    /** What each later term costs, with add-ons, discount and tax. `total` is due now, or if negative credited. */
    renewal_total: amountSchema,
  })
  .meta({ id: 'ChangeEstimate' })
export type ChangeEstimate = z.infer<typeof changeEstimateSchema>

const ofService = { owner: { param: 'id', table: 'services' }, params: idParams } as const
const reading = { ...ofService, method: 'GET', access: can('read', 'services') } as const
const changing = {
  ...ofService,
  method: 'POST',
  access: can('write', 'services'),
  /** `invoice_id` is null where nothing is due. */
  output: serviceSchema.extend({ invoice_id: z.int().nullable() }),
  spendsMoney: true,
} as const
/** The total that the customer saw. If it differs now, nothing changes and the answer is 409. */
const expected_total = optionalLine(20).optional()

export const listResizeTargets = defineEndpoint({
  ...reading,
  name: 'renewals.resize-whitelist',
  summary: 'The packages that a service can move to, cheapest first, each with what the move costs today',
  path: '/api/v1/service/{id}/resize-whitelist',
  output: z.array(
    z.object({
      id: z.int(),
      name: z.string(),
      label: z.string(),
      primary_accounts: z.int(),
      disk: z.int(),
      concurrent_users: z.int(),
      term_fee: amountSchema,
      currency: z.string(),
      proration: changeEstimateSchema,
    }),
  ),
})

export const listServiceAddons = defineEndpoint({
  ...reading,
  name: 'renewals.addons',
  summary: 'The add-ons that a service has or can have',
  path: '/api/v1/service/{id}/addon',
  output: z.array(
    z.object({
      id: z.int(),
      name: z.string(),
      description: proseSchema,
      qty: z.int(),
      term_fee: amountSchema,
      currency: z.string(),
    }),
  ),
})

export const estimateChange = defineEndpoint({
  ...reading,
  name: 'renewals.estimate',
  summary: 'What a resize, a term or a quantity of an add-on would cost',
  method: 'POST',
  effect: 'reads',
  path: '/api/v1/service/{id}/estimate',
  body: z.union([
    z.object({ package_id: idField() }),
    z.object({ term: termField }),
    z.object({ addon_id: idField(), quantity: quantity(0) }),
  ]),
  output: changeEstimateSchema,
})

export const resizeService = defineEndpoint({
  ...changing,
  name: 'renewals.resize',
  summary: 'Move to another package now. The rest of the period is charged or credited.',
  path: '/api/v1/service/{id}/resize',
  body: z.object({ package_id: idField(), expected_total }),
})

export const changeTerm = defineEndpoint({
  ...changing,
  name: 'renewals.change-term',
  summary: "Renew for another term from the next renewal on, at today's price for it",
  path: '/api/v1/service/{id}/term',
  body: z.object({ term: termField }),
})

export const setAddon = defineEndpoint({
  ...changing,
  name: 'renewals.set-addon',
  summary: 'Set how many of an add-on a service has. The rest of the period is charged or credited.',
  path: '/api/v1/service/{id}/addon',
  body: z.object({ addon_id: idField(), quantity: quantity(0).default(1), expected_total }),
})

export const removeAddon = defineEndpoint({
  ...changing,
  name: 'renewals.remove-addon',
  summary: 'Remove an add-on. The rest of its period is credited.',
  method: 'DELETE',
  path: '/api/v1/service/{id}/addon/{addonId}',
  params: idParams.extend({ addonId: idField() }),
})

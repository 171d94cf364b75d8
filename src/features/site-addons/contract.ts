import * as z from 'zod'
import { changeEstimateSchema, mostOfOneAddon } from '#features/renewals/contract.ts'
import { onSite } from '#features/sites/contract.ts'
import { anyone } from '#shared/access.ts'
import { defineEndpoint } from '#shared/api/endpoint.ts'
import {
  amountSchema,
  idField,
  idParams,
  optionalLine,
  standardProseSchema,
  wholeNumber,
} from '#shared/fields.ts'

/** These are bought by turning their feature on. Staff deliver an add-on of any other class. */
export const featureClasses = ['cloudflare', 'container', 'autoscale-container', 'autoscale-workers']

const described = {
  id: z.int(),
  identity: z.string(),
  name: z.string(),
  description: standardProseSchema,
  class_type: z.string(),
  currency: z.string(),
}

/** The total that the customer saw. If it differs now, nothing changes and the answer is 409. */
export const expectedTotalField = optionalLine(20).optional()

export const siteAddonSchema = z
  .object({ ...described, qty: z.int(), term_fee: amountSchema, term: z.int() })
  .meta({ id: 'SiteAddon' })
export type SiteAddon = z.infer<typeof siteAddonSchema>

export const listOfferedSiteAddons = defineEndpoint({
  name: 'site-addons.offers',
  summary: 'The add-ons that staff deliver for a site, each at the lowest price that a plan has for it',
  method: 'GET',
  path: '/api/v1/addon/site',
  access: anyone,
  query: z.object({ 'filter[class_type]': optionalLine(50).optional(), filter: optionalLine(50).optional() }),
  output: z.array(z.object({ ...described, monthly_fee: amountSchema, annual_fee: amountSchema })),
})

export const listSiteAddons = defineEndpoint({
  ...onSite('read'),
  name: 'site-addons.list',
  summary: "The add-ons that a site has or can have, at its plan's prices",
  method: 'GET',
  path: '/api/v1/site/{id}/addon',
  output: z.array(siteAddonSchema),
})

const quantity = wholeNumber(0, mostOfOneAddon, `Must be from 0 to ${mostOfOneAddon}`)

export const estimateSiteAddon = defineEndpoint({
  ...onSite('read'),
  name: 'site-addons.estimate',
  summary: 'What it would cost for a site to have that many of an add-on',
  method: 'POST',
  effect: 'reads',
  path: '/api/v1/site/{id}/addon/estimate',
  body: z.object({ addon_id: idField(), quantity }),
  output: changeEstimateSchema,
})

export const addSiteAddon = defineEndpoint({
  ...onSite('write'),
  name: 'site-addons.add',
  summary: 'Buy an add-on for a site. The rest of the period is charged, and a ticket tells staff.',
  method: 'POST',
  path: '/api/v1/site/{id}/addon',
  body: z.object({ addon_id: idField(), expected_total: expectedTotalField }),
  /** `invoice_id` is null where nothing is due. */
  output: z.object({ invoice_id: z.int().nullable(), ticket_id: z.int() }),
  spendsMoney: true,
})

export const removeSiteAddon = defineEndpoint({
  ...onSite('write'),
  name: 'site-addons.remove',
  summary: "Remove a site's add-on. The rest of its period is credited.",
  method: 'DELETE',
  path: '/api/v1/site/{id}/addon/{addonId}',
  params: idParams.extend({ addonId: idField() }),
  output: addSiteAddon.output,
  spendsMoney: true,
})

import * as z from 'zod'
import { onPlanSites } from '#features/content-delivery/contract.ts'
import { onSite, startedSchema } from '#features/sites/contract.ts'
import { defineEndpoint } from '#shared/api/endpoint.ts'

export const licenseKeyField = z
  .string({ error: 'Enter the license key' })
  .trim()
  .refine((key) => !key.startsWith('NRAK-'), {
    error: 'This is a user key. PHP needs the license key, of type INGEST - LICENSE',
    abort: true,
  })
  .regex(/^[A-Za-z0-9]{40}$/, 'A license key has 40 letters and digits')

const settingsSchema = z
  .object({ enabled: z.boolean().default(true), key: licenseKeyField.optional() })
  .refine(({ enabled, key }) => !enabled || key, { path: ['key'], error: 'Enter the license key' })

export const getNewRelic = defineEndpoint({
  ...onSite('read'),
  name: 'integrations.new-relic',
  summary: 'Whether a site reports to New Relic',
  method: 'GET',
  path: '/api/v1/site/{id}/newrelic',
  output: z.object({
    enabled: z.boolean(),
    /** Only its last characters. */
    key: z.string().nullable(),
    app_name: z.string(),
    /** Whether the site's PHP has New Relic's extension. Null while its host does not answer. */
    has_extension: z.boolean().nullable(),
  }),
})

export const setNewRelic = defineEndpoint({
  ...onSite('write'),
  name: 'integrations.set-new-relic',
  summary: "Put a New Relic license key in a site's PHP configuration, or take it out",
  method: 'POST',
  path: '/api/v1/site/{id}/newrelic',
  body: settingsSchema,
  output: startedSchema,
})

export const setPlanNewRelic = defineEndpoint({
  ...onPlanSites,
  name: 'integrations.set-plan-new-relic',
  summary: 'The same for each live site of a plan',
  action: 'newrelic-account',
  body: settingsSchema,
})

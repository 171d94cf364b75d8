import * as z from 'zod'
import { changedSiteSchema, onSite, startedSchema } from '#features/sites/contract.ts'
import { can } from '#shared/access.ts'
import { defineEndpoint } from '#shared/api/endpoint.ts'
import { taskSchema } from '#shared/api/live.ts'
import { idParams, wholeNumber } from '#shared/fields.ts'

const changing = { ...onSite('write'), method: 'POST' } as const
const enabledSchema = z.object({ enabled: z.boolean() })

export const setPageCache = defineEndpoint({
  ...changing,
  name: 'content-delivery.set-page-cache',
  summary: 'Keep pages for anonymous visitors for some minutes. 0 turns it off.',
  path: '/api/v1/site/{id}/page-cache',
  body: z.object({ minutes: wholeNumber(0, 1440, 'Must be minutes, from 0 to 1440') }),
  output: changedSiteSchema,
})

export const getAcceleration = defineEndpoint({
  ...onSite('read'),
  name: 'content-delivery.acceleration',
  summary: 'Whether edge acceleration is on',
  method: 'GET',
  path: '/api/v1/site/{id}/eadn',
  output: enabledSchema,
})

export const setAcceleration = defineEndpoint({
  ...changing,
  name: 'content-delivery.set-acceleration',
  summary: 'Turn edge acceleration on or off: browsers and CDNs may then keep static files for 30 days',
  path: '/api/v1/site/{id}/eadn',
  body: enabledSchema,
  output: changedSiteSchema,
})

export const setCloudAccountAcceleration = defineEndpoint({
  ...setAcceleration,
  name: 'content-delivery.set-acceleration-legacy',
  path: '/cloud-account/{id}',
  action: 'set-acceleration',
})

const purging = { rateLimit: { max: 30, seconds: 60 } }

export const purgeCaches = defineEndpoint({
  ...changing,
  ...purging,
  name: 'content-delivery.purge',
  summary: "Empty a site's page cache, and its CDN's and Cloudflare's",
  path: '/api/v1/site/{id}/purge-caches',
  output: startedSchema,
})

export const purgeCloudAccount = defineEndpoint({
  ...purgeCaches,
  name: 'content-delivery.purge-legacy',
  path: '/cloud-account/{id}',
  action: 'purge-cache',
})

const cdnSettingsSchema = enabledSchema.extend({
  /** Its host name answers only by HTTPS, under the CDN's own certificate. */
  shared_ssl_enabled: z.boolean(),
  apac_enabled: z.boolean(),
})

export const cdnSchema = cdnSettingsSchema
  .extend({
    site_id: z.int(),
    /** The provider has a CDN. */
    is_offered: z.boolean(),
    is_sandbox: z.boolean(),
    /** Serves whatever the site does. Null until it is set up. */
    hostname: z.string().nullable(),
  })
  .meta({ id: 'CdnAccount' })
export type CdnAccount = z.infer<typeof cdnSchema>

export const getCdn = defineEndpoint({
  ...onSite('read'),
  name: 'content-delivery.cdn',
  summary: "A site's CDN account",
  method: 'GET',
  path: '/api/v1/site/{id}/cdn',
  output: cdnSchema,
})

export const setCdn = defineEndpoint({
  ...changing,
  name: 'content-delivery.set-cdn',
  summary: "Open, change or close a site's CDN account. Its traffic counts as the plan's.",
  path: '/api/v1/site/{id}/cdn',
  body: cdnSettingsSchema.partial(),
  output: startedSchema,
  rateLimit: { max: 20, seconds: 60 },
})

/** For an action on each site of a plan. */
export const onPlanSites = {
  method: 'POST',
  path: '/service/{id}',
  access: can('write', 'services'),
  owner: { param: 'id', table: 'services' },
  params: idParams,
  output: z.object({ tasks: z.array(taskSchema) }),
} as const

export const purgePlan = defineEndpoint({
  ...onPlanSites,
  ...purging,
  name: 'content-delivery.purge-plan',
  summary: "Empty the caches of all of a plan's sites",
  action: 'purge-cache',
})

export const listPlanCdns = defineEndpoint({
  ...onPlanSites,
  name: 'content-delivery.plan-cdns',
  summary: "The CDN accounts of a plan's sites",
  action: 'cdn-account',
  access: can('read', 'services'),
  effect: 'reads',
  output: z.array(cdnSchema),
})

export const planSwitches = (['acceleration', 'shared-ssl'] as const).flatMap((setting) =>
  [true, false].map((enabled) => {
    const action = `${enabled ? 'enable' : 'disable'}-${setting}`
    const what =
      setting === 'acceleration' ? 'edge acceleration for all sites' : 'shared SSL for the CDN accounts'
    const summary = `Turn ${enabled ? 'on' : 'off'} ${what} of a plan`
    return {
      setting,
      enabled,
      endpoint: defineEndpoint({ ...onPlanSites, name: `content-delivery.${action}`, summary, action }),
    }
  }),
)

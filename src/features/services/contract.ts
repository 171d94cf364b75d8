import * as z from 'zod'
import { can, staffIn } from '#shared/access.ts'
import { defineEndpoint } from '#shared/api/endpoint.ts'
import { containing, listQuery } from '#shared/api/list-query.ts'
import { amountSchema, dateSchema, idParams, line, termField } from '#shared/fields.ts'

/** A plan is a `virt-guest-cloud`, and a cloud server a `virt-guest`. */
export const serviceTypes = [
  'virt-guest-cloud',
  'virt-guest',
  'enterprise-cloud',
  'shared',
  'shared-reseller',
  'dedicated',
  'colocation',
  'domain',
  'ssl',
  'generic',
] as const
export type ServiceType = (typeof serviceTypes)[number]
export const planType = 'virt-guest-cloud'
/** The services that hold sites. They are bought in the same shop. */
export const hostingTypes = [planType, 'shared', 'shared-reseller'] as const
export type HostingType = (typeof hostingTypes)[number]
export const hostingTypeOf = (type: string | undefined): HostingType | undefined =>
  hostingTypes.find((one) => one === type)

/** Where it stands as a contract. `pending` is ordered and not yet delivered. */
export const serviceStatuses = ['pending', 'active', 'suspended', 'cancelled'] as const
export type ServiceStatus = (typeof serviceStatuses)[number]

export const suspensionReasons = ['overdue', 'expired', 'staff'] as const
export type SuspensionReason = (typeof suspensionReasons)[number]

/** Where it stands on its machine. `stable` is ready. */
export const resourceStates = ['pending', 'creating', 'stable', 'failed'] as const
export type ResourceState = (typeof resourceStates)[number]

export const fewestSitesForStencils = 3

export const serviceSchema = z
  .object({
    id: z.int(),
    identity: z.string(),
    nickname: z.string(),
    description: z.string(),
    type: z.enum(serviceTypes),
    status: z.enum(serviceStatuses),
    state: z.enum(resourceStates),
    environment_type: z.string(),
    /** Without it the service is suspended when its term ends. */
    auto_renew: z.boolean(),
    /** Billed afterwards, by the hour, up to `billing_term.amount` a month. */
    is_hourly: z.boolean(),
    suspension_reason: z.enum(suspensionReasons).nullable(),
    has_safe_harbor: z.boolean(),
    is_cancellable: z.boolean(),
    /** It ends, and its data is deleted, at the start of that day. */
    cancellation: z.object({ id: z.int(), scheduled_date: dateSchema }).nullable(),
    start_date: dateSchema,
    term: termField,
    billing_term: z.object({
      months: termField,
      term: z.enum(['monthly', 'yearly', 'biennially', 'triennially']),
      /** For each term, add-ons included, at the prices of the day it was bought. */
      amount: amountSchema,
      currency: z.string(),
      /** The first day of the next period. */
      next_bill_date: dateSchema,
    }),
    cloud_id: z.int().nullable(),
    location: z
      .object({ id: z.int(), location: z.string(), location_code: z.string(), country: z.string() })
      .nullable(),
    package: z.object({ id: z.int(), name: z.string(), label: z.string() }),
    addons: z.array(
      z.object({
        id: z.int(),
        identity: z.string(),
        name: z.string(),
        class_type: z.string(),
        system_ids: z.array(z.string()),
        qty: z.int(),
        term_fee: amountSchema,
        term_price_total: amountSchema,
      }),
    ),
    /** The package's allowances plus the add-ons'. Sizes are in megabytes. */
    limits: z.object({ sites: z.int(), disk: z.int(), bandwidth: z.int(), php_workers: z.int() }),
    /** Null for a plan of a fixed size. */
    plan_type: z.literal('cluster').nullable(),
    features: z.array(z.enum(['staging', 'development', 'stencils', 'safe-harbor'])),
    /** The hosts that its sites run on. */
    nodes: z.array(z.object({ ip: z.string() })),
    /** Its live sites, with the child accounts among them. */
    site_count: z.int(),
    child_count: z.int(),
    dev_count: z.int(),
    /** What its sites held when they were last measured. */
    disk_used_bytes: z.int(),
    /** The order that bought it. */
    order_id: z.int().nullable(),
  })
  .meta({ id: 'Service' })
export type Service = z.infer<typeof serviceSchema>

export const listServices = defineEndpoint({
  name: 'services.list',
  summary: 'Everything that the account is billed for, newest first',
  method: 'GET',
  path: '/api/v1/service',
  access: can('read', 'services'),
  query: listQuery(['id', 'nickname', 'start_date', 'next_bill_date'], {
    'filter[type]': z.enum(serviceTypes).optional(),
    'filter[status]': z.enum(serviceStatuses).optional(),
    'filter[state]': z.enum(resourceStates).optional(),
    'match[nickname]': containing,
  }),
  output: serviceSchema,
  list: true,
})

export const getService = defineEndpoint({
  name: 'services.get',
  summary: 'One service',
  method: 'GET',
  path: '/api/v1/service/{id}',
  access: can('read', 'services'),
  owner: { param: 'id', table: 'services' },
  params: idParams,
  output: serviceSchema,
})

export const listServicesLegacy = defineEndpoint({
  ...listServices,
  name: 'services.list-legacy',
  path: '/service',
  query: listServices.query.extend({ type: z.enum(serviceTypes).optional() }),
})

const changing = { ...getService, method: 'POST', access: can('write', 'services') } as const

export const renameService = defineEndpoint({
  ...changing,
  name: 'services.rename',
  summary: 'Change the name that the portal and later invoices show',
  path: '/api/v1/service/{id}/nickname',
  body: z.object({ nickname: line(100) }),
})

export const setAutoRenew = defineEndpoint({
  ...changing,
  name: 'services.set-auto-renew',
  summary: 'Turn renewal on or off. Turning it on brings back a service that has expired.',
  path: '/api/v1/service/{id}/auto-renew',
  body: z.object({ auto_renew: z.boolean() }),
})

export const setServiceStatus = defineEndpoint({
  name: 'services.set-status',
  summary: 'Suspend a service, resume it, or terminate one that is suspended. Termination deletes its data.',
  method: 'POST',
  path: '/api/v1/staff/service/{id}/status',
  access: staffIn('billing', 'operations'),
  params: idParams,
  body: z.object({ status: z.enum(['suspended', 'active', 'cancelled']) }),
  output: serviceSchema,
})

export function planScreenPath(id: number): string {
  return `/plans/${id}`
}

const sections: Partial<Record<string, string>> = {
  'virt-guest': '/cloud-servers',
  'enterprise-cloud': '/enterprise-cloud',
  dedicated: '/dedicated-servers',
  colocation: '/colocations',
  generic: '/other-services',
}

/** The screen of a server or of another service that is no plan. */
export function serviceScreenPath({ id, type }: { id: number; type: string }): string {
  return `${sections[type] ?? '/billing/services'}/${id}`
}

export function serviceBillingPath(id: number): string {
  return `/billing/services/${id}`
}

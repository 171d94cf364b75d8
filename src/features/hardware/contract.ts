import * as z from 'zod'
import { packageSchema } from '#features/catalog/contract.ts'
import { datashareSchema } from '#features/datashares/contract.ts'
import { purchaseSchema, purchaseTerms } from '#features/orders/contract.ts'
import { listServices, serviceSchema } from '#features/services/contract.ts'
import { anyone, can } from '#shared/access.ts'
import { defineEndpoint } from '#shared/api/endpoint.ts'
import { taskSchema } from '#shared/api/live.ts'
import { hostnameField } from '#shared/domain-name.ts'
import { idField, idParams, termField } from '#shared/fields.ts'
import { linkStatuses, workOrderSchema } from './staff-contract.ts'

export * from './staff-contract.ts'

/** The kinds of service that staff deliver. */
export const hardwareTypes = ['dedicated', 'colocation', 'enterprise-cloud', 'generic'] as const
export type HardwareType = (typeof hardwareTypes)[number]

/** A machine or a space in a rack, as the account that has it sees it. */
export const allocationSchema = z
  .object({
    id: z.int(),
    service_id: z.int(),
    hostname: z.string(),
    main_ip: z.string(),
    is_rebootable: z.boolean(),
    is_sandbox: z.boolean(),
    /** As staff or their monitoring last reported it. */
    link_status: z.enum(linkStatuses),
    /** Read from its controller for this reply. `unknown` without one, or when it does not answer. */
    power_status: z.enum(['on', 'off', 'unknown']),
  })
  .meta({ id: 'Allocation' })
export type Allocation = z.infer<typeof allocationSchema>

const contentDeliverySchema = z.object({ apac_enabled: z.boolean(), shared_ssl_enabled: z.boolean() })

export const hardwareSchema = z.object({
  /** Without their power, which takes a controller seconds to tell. */
  allocations: z.array(allocationSchema.omit({ power_status: true })),
  /** For dedicated servers and colocation. */
  content_delivery: contentDeliverySchema.nullable(),
  datashare: datashareSchema.nullable(),
  /** The latest 20, newest first. */
  work_orders: z.array(workOrderSchema),
})
export type Hardware = z.infer<typeof hardwareSchema>

export const listHardwareOffers = defineEndpoint({
  name: 'hardware.offers',
  summary: 'What staff deliver of one type, cheapest first, with where each is in stock',
  method: 'GET',
  path: '/api/v1/package/hardware',
  access: anyone,
  query: z.object({ type: z.enum(hardwareTypes).default('dedicated') }),
  output: z.array(
    packageSchema.extend({ in_stock: z.array(z.object({ id: z.int(), location: z.string() })) }),
  ),
})

export const orderHardware = defineEndpoint({
  name: 'hardware.order',
  summary:
    'Order something that staff deliver. If it is out of stock, the answer is 409 and nothing is charged.',
  method: 'POST',
  path: '/api/v1/hardware',
  access: can('write', 'orders'),
  body: z.object({
    package_id: idField('Choose a package'),
    /** Both are needed where the package has machines or rack space. */
    cloud_id: idField('Choose a location').optional(),
    hostname: hostnameField.optional(),
    term: termField.default(1),
    ...purchaseTerms,
  }),
  output: purchaseSchema,
  creates: true,
  spendsMoney: true,
})

const ofService = { owner: { param: 'id', table: 'services' }, params: idParams }
const reading = { method: 'GET', access: can('read', 'services') } as const

export const getHardware = defineEndpoint({
  ...reading,
  ...ofService,
  name: 'hardware.get',
  summary: "A service's machines, and the work that staff are doing for it",
  path: '/api/v1/service/{id}/hardware',
  output: hardwareSchema,
})

export const setContentDelivery = defineEndpoint({
  ...ofService,
  name: 'hardware.set-content-delivery',
  summary: 'Ask staff to change the content-delivery settings of a dedicated server or a colocation',
  method: 'PATCH',
  path: '/api/v1/service/{id}/content-delivery',
  access: can('write', 'services'),
  body: contentDeliverySchema.partial(),
  output: hardwareSchema,
})

const ofAllocation = {
  path: '/allocation/{id}',
  owner: { param: 'id', table: 'allocations' },
  params: idParams,
} as const

export const getAllocation = defineEndpoint({
  ...reading,
  ...ofAllocation,
  name: 'hardware.allocation',
  summary: 'One machine, with its link and its power',
  output: allocationSchema,
})

export const rebootAllocation = defineEndpoint({
  ...ofAllocation,
  name: 'hardware.reboot',
  summary:
    'Reset a machine over IPMI, or with `cycle_power` turn it off and on. One that is off is turned on.',
  method: 'POST',
  action: 'reboot',
  access: can('write', 'services'),
  body: z.object({ cycle_power: z.boolean().default(false) }),
  output: z.object({ task: taskSchema }),
  rateLimit: { max: 30, seconds: 60 },
})

export const listEnterpriseClouds = defineEndpoint({
  ...listServices,
  name: 'hardware.enterprise-clouds',
  summary: 'Enterprise clouds, newest first',
  path: '/api/v1/enterprise-cloud',
  query: listServices.query.omit({ 'filter[type]': true }),
  output: z.object({ ...serviceSchema.shape, nodes: hardwareSchema.shape.allocations }),
})

export const getEnterpriseCloud = defineEndpoint({
  ...reading,
  ...ofService,
  name: 'hardware.enterprise-cloud',
  summary: 'One enterprise cloud, with its nodes',
  path: '/api/v1/enterprise-cloud/{id}',
  output: z.object({ ...serviceSchema.shape, nodes: z.array(allocationSchema) }),
})

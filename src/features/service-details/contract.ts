import * as z from 'zod'
import { serverDetailSchema } from '#features/cloud-servers/contract.ts'
import { allocationSchema, hardwareSchema } from '#features/hardware/contract.ts'
import { getService, serviceSchema } from '#features/services/contract.ts'
import { defineEndpoint } from '#shared/api/endpoint.ts'

export const getServiceLegacy = defineEndpoint({
  ...getService,
  name: 'services.get-legacy',
  summary:
    'One service, with what its kind adds: the state of a cloud server, or the machines that staff delivered',
  path: '/service/{id}',
  output: z.object({
    ...serverDetailSchema.partial().shape,
    ...hardwareSchema.extend({ allocations: z.array(allocationSchema) }).partial().shape,
    ...serviceSchema.shape,
    domain: z.object({ id: z.int(), identity: z.string() }).nullable(),
    /** Where its performance figures are, for a service that holds sites. */
    apm: z.object({ storage_path: z.string() }).nullable(),
    /** Set while its renewals are charged to PayPal. */
    paypal_subscription: z.object({ paypal_account_id: z.int() }).nullable(),
  }),
})

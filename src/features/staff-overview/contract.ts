import * as z from 'zod'
import { anyStaff } from '#shared/access.ts'
import { defineEndpoint } from '#shared/api/endpoint.ts'

export const queueKinds = [
  'order-reviews',
  'billing-matters',
  'tax-exemptions',
  'overdue-invoices',
  'failed-tasks',
  'failed-jobs',
  'tickets',
  'work-orders',
  'payouts',
] as const
export type QueueKind = (typeof queueKinds)[number]

export const getOverview = defineEndpoint({
  name: 'staff-overview.get',
  summary: "What waits for the caller's roles, and the size of the business",
  method: 'GET',
  path: '/api/v1/staff/overview',
  access: anyStaff,
  output: z.object({
    queues: z.array(z.object({ kind: z.enum(queueKinds), count: z.int(), path: z.string() })),
    is_closed: z.boolean(),
    customers: z.int(),
    /** In the last 30 days. */
    new_customers: z.int(),
    active_services: z.int(),
    suspended_services: z.int(),
  }),
})

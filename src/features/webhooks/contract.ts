import * as z from 'zod'
import { staffOnly } from '#shared/access.ts'
import { defineEndpoint } from '#shared/api/endpoint.ts'
import { listQuery } from '#shared/api/list-query.ts'
import { idField, idParams, line, proseSchema, timeSchema } from '#shared/fields.ts'

export const mostWebhooks = 20

export const eventTypes = [
  'customer.registered',
  'order.placed',
  'invoice.issued',
  'invoice.paid',
  'invoice.voided',
  'invoice.credited',
  'payment.received',
  'payment.returned',
  'service.changed',
  'service.suspended',
  'service.resumed',
  'service.terminated',
  'task.succeeded',
  'task.failed',
  'ticket.opened',
  'ticket.replied',
] as const
export type EventType = (typeof eventTypes)[number]

const webhookSchema = z
  .object({
    id: z.int(),
    url: z.string(),
    events: z.array(z.enum(eventTypes)),
    is_enabled: z.boolean(),
  })
  .meta({ id: 'Webhook' })
export type Webhook = z.infer<typeof webhookSchema>

function isWebAddress(text: string): boolean {
  const url = URL.parse(text)
  return url !== null && /^https?:$/.test(url.protocol) && !url.username && !url.password
}

export const webhookFields = z.object({
  url: line(2000).refine(isWebAddress, 'Write it like https://example.com/hooks, without a password'),
  events: z.array(z.enum(eventTypes)).min(1, 'Choose at least one').max(100),
  is_enabled: z.boolean().default(true),
})

const all = { path: '/api/v1/staff/webhook', access: staffOnly } as const
const one = { path: '/api/v1/staff/webhook/{id}', access: staffOnly, params: idParams } as const

export const listWebhooks = defineEndpoint({
  ...all,
  name: 'webhooks.list',
  summary: 'The addresses that are told of events',
  method: 'GET',
  output: z.array(webhookSchema),
})

export const addWebhook = defineEndpoint({
  ...all,
  name: 'webhooks.add',
  summary: 'Add a webhook. Only this reply shows the secret that its events are signed with.',
  method: 'POST',
  body: webhookFields,
  output: webhookSchema.extend({ secret: z.string() }),
  creates: true,
})

export const editWebhook = defineEndpoint({
  ...one,
  name: 'webhooks.edit',
  summary: 'Change a webhook',
  method: 'PUT',
  body: webhookFields,
  output: webhookSchema,
})

export const removeWebhook = defineEndpoint({
  ...one,
  name: 'webhooks.remove',
  summary: 'Delete a webhook, with its log',
  method: 'DELETE',
  output: z.null(),
})

export const pingWebhook = defineEndpoint({
  ...one,
  name: 'webhooks.ping',
  summary: 'Send a webhook a test event',
  method: 'POST',
  path: '/api/v1/staff/webhook/{id}/ping',
  output: z.null(),
})

export const deliveryStatuses = ['pending', 'succeeded', 'failed'] as const

const deliverySchema = z.object({
  /** Sent as `webhook-id`, the same with each try. */
  id: z.uuid(),
  webhook_id: z.int(),
  url: z.string(),
  event: z.string(),
  body: z.string(),
  status: z.enum(deliveryStatuses),
  attempts: z.int(),
  /** Of the last try: the answer's status, or why there was none. */
  outcome: proseSchema.nullable(),
  created_at: timeSchema,
  tried_at: timeSchema.nullable(),
})
export type Delivery = z.infer<typeof deliverySchema>

export const listDeliveries = defineEndpoint({
  name: 'webhooks.list-deliveries',
  summary: 'The events of the last 30 days, and what became of each',
  method: 'GET',
  path: '/api/v1/staff/webhook-delivery',
  access: staffOnly,
  query: listQuery(['created_at'], {
    'filter[webhook_id]': idField().optional(),
    'filter[status]': z.enum(deliveryStatuses).optional(),
  }),
  output: deliverySchema,
  list: true,
})

export const resendDelivery = defineEndpoint({
  name: 'webhooks.resend',
  summary: 'Send an event again',
  method: 'POST',
  path: '/api/v1/staff/webhook-delivery/{id}/resend',
  access: staffOnly,
  params: z.object({ id: z.uuid() }),
  output: z.null(),
})

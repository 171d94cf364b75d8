import * as z from 'zod'
import { sandboxOnly } from '#shared/access.ts'
import { defineEndpoint } from '#shared/api/endpoint.ts'
import { line, timeSchema } from '#shared/fields.ts'

const clockSchema = z.object({ now: timeSchema })

export const getClock = defineEndpoint({
  name: 'sandbox.clock',
  summary: "The demo's time",
  method: 'GET',
  path: '/api/v1/sandbox/clock',
  access: sandboxOnly,
  output: clockSchema,
})

export const moveClock = defineEndpoint({
  name: 'sandbox.move-clock',
  summary: "Move the demo's clock forward, run the work that falls due, and answer when none is left",
  method: 'POST',
  path: '/api/v1/sandbox/clock',
  access: sandboxOnly,
  body: z.object({ now: z.iso.datetime({ offset: true, error: 'Write the time as 2031-01-31T12:00:00Z' }) }),
  output: clockSchema,
})

export const listOutbox = defineEndpoint({
  name: 'sandbox.outbox',
  summary: 'The last 1,000 messages sent, oldest first',
  method: 'GET',
  path: '/api/v1/sandbox/outbox',
  access: sandboxOnly,
  output: z.array(
    z.object({
      id: z.int(),
      channel: z.enum(['mail', 'sms']),
      from: z.string(),
      to: z.string(),
      reply_to: z.string().nullable(),
      subject: z.string(),
      text: z.string(),
      sent_at: timeSchema,
    }),
  ),
})

const chargeSchema = z.object({
  reference: z.string(),
  amount_minor: z.int(),
  refunded_minor: z.int(),
  currency: z.string(),
  invoice_id: z.int(),
  /** `pending` waits for the card holder's confirmation. */
  status: z.enum(['pending', 'succeeded', 'failed', 'refunded']),
  card_last4: z.string(),
  created_at: timeSchema,
})

export const listCharges = defineEndpoint({
  name: 'sandbox.charges',
  summary: 'What the sandbox gateway was asked to charge, oldest first',
  method: 'GET',
  path: '/api/v1/sandbox/charges',
  access: sandboxOnly,
  output: z.array(chargeSchema),
})

/** The sandbox bank's page is the screen `/sandbox/bank/{reference}`. This is what its buttons call. */
export const confirmCharge = defineEndpoint({
  name: 'sandbox.confirm-charge',
  summary: "Answer the bank's question about a charge, as the card holder",
  method: 'POST',
  path: '/api/v1/sandbox/charges/{reference}/confirm',
  access: sandboxOnly,
  params: z.object({ reference: line(100) }),
  body: z.object({ approve: z.boolean() }),
  output: chargeSchema,
})

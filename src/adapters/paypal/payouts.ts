import { ApiError } from '@paypal/paypal-server-sdk'
import * as z from 'zod'
import type { Payouts } from '#platform/ports/payouts.ts'
import { Refusal } from '#platform/ports/refusal.ts'
import { callDirectly, openClient, type PaypalSettings } from './connection.ts'
import { money } from './translate.ts'

const path = '/v1/payments/payouts'

const batchSchema = z.object({
  batch_header: z.object({ payout_batch_id: z.string(), batch_status: z.string() }),
  items: z
    .array(
      z.object({
        transaction_status: z.string().optional(),
        errors: z.object({ name: z.string() }).optional(),
      }),
    )
    .default([]),
})

/** In each of these the money is with the sender. `UNCLAIMED` becomes `RETURNED` after 30 days. */
const undelivered = ['FAILED', 'RETURNED', 'BLOCKED', 'REFUNDED', 'REVERSED', 'DENIED', 'CANCELED']

const inWords = (name: string): string => name.toLowerCase().replaceAll('_', ' ')

/** PayPal refuses a batch id that it has seen, with a link to the first batch. */
function earlierBatch(error: unknown): string {
  if (!(error instanceof ApiError)) throw error
  const body = typeof error.body === 'string' ? error.body : ''
  const name = /"name"\s*:\s*"(\w+)"/.exec(body)?.[1] ?? 'no reason given'
  if (/already exists|duplicate/i.test(body)) {
    const id = /payments\\?\/payouts\\?\/(\w+)/.exec(body)?.[1]
    if (id) return id
  } else if ([400, 403, 422].includes(error.statusCode))
    throw new Refusal('payout_refused', `PayPal refused the payout (${inWords(name)}).`)
  throw new Error(`PayPal answered ${error.statusCode}: ${name}`)
}

/** Each payout is a batch of one item, so that one's fate never depends on another's. */
export function connectPaypalPayouts(settings: PaypalSettings): Payouts {
  const client = openClient(settings)
  return {
    send({ key, email, amountMinor, currency, note }) {
      const amount = { value: money(amountMinor, currency).value, currency }
      const batch = {
        sender_batch_header: { sender_batch_id: key, email_subject: note },
        items: [{ recipient_type: 'EMAIL', receiver: email, amount, note, sender_item_id: key }],
      }
      return callDirectly(client, path, JSON.stringify(batch)).then(
        (answer) => batchSchema.parse(answer).batch_header.payout_batch_id,
        earlierBatch,
      )
    },
    async find(reference) {
      const answer = await callDirectly(client, `${path}/${encodeURIComponent(reference)}`)
      const { batch_header, items } = batchSchema.parse(answer)
      const [item] = items
      // A batch succeeds even when its item does not.
      if (item?.transaction_status === 'SUCCESS') return { status: 'succeeded' }
      const ending = [item?.transaction_status ?? '', batch_header.batch_status].find((status) =>
        undelivered.includes(status),
      )
      if (!ending) return { status: 'pending' }
      return {
        status: 'failed',
        message: `PayPal did not deliver it (${inWords(item?.errors?.name ?? ending)}).`,
      }
    },
  }
}

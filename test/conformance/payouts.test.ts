// The stand-in follows PayPal's OpenAPI description of Payouts v1.
import { randomUUID } from 'node:crypto'
import Fastify from 'fastify'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { connectPaypalPayouts } from '#adapters/paypal/payouts.ts'
import { sandboxPayouts } from '#adapters/sandbox-payouts/index.ts'
import { Refusal } from '#platform/ports/refusal.ts'

const server = Fastify()
const batches = []
server.addContentTypeParser('application/x-www-form-urlencoded', (_, __, done) => done(null))
server.post('/v1/oauth2/token', () => ({ access_token: 'token', token_type: 'Bearer', expires_in: 3600 }))
server.post('/v1/payments/payouts', ({ body, headers }, reply) => {
  if (headers.authorization !== 'Bearer token') return reply.code(401).send({})
  const [item] = body.items
  if (item.receiver.startsWith('broke@')) return reply.code(422).send({ name: 'INSUFFICIENT_FUNDS' })
  if (item.receiver.startsWith('down@')) return reply.code(500).send({ name: 'INTERNAL_ERROR' })
  const key = body.sender_batch_header.sender_batch_id
  const earlier = batches.findIndex((batch) => batch.key === key)
  if (earlier >= 0) {
    const link = [{ href: `https://paypal.example/v1/payments/payouts/B${earlier}`, rel: 'self' }]
    const details = [
      { field: 'SENDER_BATCH_ID', issue: 'Batch with given sender_batch_id already exists', link },
    ]
    return reply.code(400).send({ name: 'USER_BUSINESS_ERROR', details })
  }
  const payout_batch_id = `B${batches.push({ key, item }) - 1}`
  return reply.code(201).send({ batch_header: { payout_batch_id, batch_status: 'PENDING' } })
})
server.get('/v1/payments/payouts/:id', ({ params }) => {
  const { receiver } = batches[Number(params.id.slice(1))].item
  const transaction_status = /^(returned|unclaimed)@/.exec(receiver)?.[1].toUpperCase() ?? 'SUCCESS'
  return {
    batch_header: { payout_batch_id: params.id, batch_status: 'SUCCESS' },
    items: [{ transaction_status }],
  }
})

const drivers = { sandbox: sandboxPayouts, paypal: undefined }
beforeAll(async () => {
  const origin = await server.listen({ host: '127.0.0.1', port: 0 })
  drivers.paypal = connectPaypalPayouts({
    clientId: 'id',
    secret: 's',
    webhookId: 'w',
    environment: 'sandbox',
    origin,
  })
})
afterAll(() => server.close())

const order = (name: string) => ({
  key: randomUUID(),
  email: `${name}@test.example`,
  amountMinor: 1250,
  currency: 'USD',
  note: 'Payout',
})

describe.each(['sandbox', 'paypal'])('%s', (name) => {
  test('the same key gives the same payout', async () => {
    const once = order('payee')
    expect(await drivers[name].send(once)).toBe(await drivers[name].send(once))
  })

  test.each([
    ['payee', 'succeeded'],
    ['unclaimed', 'pending'],
    ['returned', 'failed'],
  ])('money for %s is %s', async (receiver, status) => {
    expect(await drivers[name].find(await drivers[name].send(order(receiver)))).toMatchObject({ status })
  })
})

test('PayPal gets the amount as a decimal, and only its own verdict is a refusal', async () => {
  await drivers.paypal.send(order('payee'))
  expect(batches.at(-1).item).toMatchObject({
    recipient_type: 'EMAIL',
    amount: { value: '12.50', currency: 'USD' },
  })
  await expect(drivers.paypal.send(order('broke'))).rejects.toThrow(
    'PayPal refused the payout (insufficient funds).',
  )
  await expect(drivers.paypal.send(order('down'))).rejects.not.toBeInstanceOf(Refusal)
})

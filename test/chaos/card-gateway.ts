import type { AddressInfo } from 'node:net'
import Fastify from 'fastify'

/** As much of Stripe as paying by card needs. A repeated key gets its first answer, and moves no money. */
export async function startCardGateway() {
  const server = Fastify({ forceCloseConnections: true })
  server.addContentTypeParser('application/x-www-form-urlencoded', { parseAs: 'string' }, (_, text, done) =>
    done(null, Object.fromEntries(new URLSearchParams(String(text)))),
  )
  const intents = []
  const refunds = []
  const answers = new Map()
  const creates = (path: string, prefix: string, make: (body) => object, list = []) =>
    server.post(path, ({ headers, body }) => {
      const key = headers['idempotency-key']
      if (answers.has(key)) return answers.get(key)
      const made = { id: `${prefix}_${answers.size}`, ...make(body) }
      answers.set(key, made)
      list.push(made)
      return made
    })
  const moved = (body) => ({
    ...body,
    status: 'succeeded',
    amount: Number(body.amount),
    currency: 'usd',
    metadata: { porthole_key: body['metadata[porthole_key]'] },
    invoiceId: Number(body['metadata[porthole_invoice]']),
  })
  const card = { brand: 'visa', last4: '4242', exp_month: 12, exp_year: 2099 }
  creates('/v1/customers', 'cus', () => ({}))
  creates('/v1/payment_methods', 'pm', () => ({}))
  creates('/v1/setup_intents', 'seti', ({ customer, payment_method: id }) => ({
    status: 'succeeded',
    customer,
    payment_method: { id, billing_details: { name: 'Test' }, card },
  }))
  creates('/v1/payment_intents', 'pi', moved, intents)
  creates('/v1/refunds', 're', moved, refunds)
  server.get('/v1/payment_intents/:id', ({ params }) => intents.find(({ id }) => id === params.id))
  server.get('/v1/refunds', ({ query }) => ({
    object: 'list',
    has_more: false,
    data: refunds.filter((refund) => refund.payment_intent === query.payment_intent),
  }))
  await server.listen({ host: '127.0.0.1', port: 0 })
  return {
    port: (server.server.address() as AddressInfo).port,
    intents,
    refunds,
    close: () => server.close(),
  }
}

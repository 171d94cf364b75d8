// The makers' SDKs against small stand-ins. Both SDKs are made from their API's published description: Stripe's types
// the requests, and PayPal's checks both directions as it runs.
import Fastify from 'fastify'
import Stripe from 'stripe'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { connectPaypal } from '#adapters/paypal/index.ts'
import { connectStripe } from '#adapters/stripe/index.ts'
import { connectVies } from '#adapters/vies/index.ts'

const server = Fastify()
server.addContentTypeParser('application/x-www-form-urlencoded', { parseAs: 'string' }, (_, text, done) =>
  done(null, Object.fromEntries(new URLSearchParams(String(text)))),
)
const intents = []
server.get('/v1/payment_intents', () => ({ object: 'list', data: intents, has_more: false }))
server.post('/v1/payment_intents', ({ body }, reply) => {
  const status = { pm_pays: 'succeeded', pm_asks: 'requires_action', pm_bank: 'processing' }[
    body.payment_method
  ]
  const next_action =
    status === 'requires_action' ? { redirect_to_url: { url: 'https://bank.example/' } } : null
  const intent = {
    id: `pi_${intents.length}`,
    status,
    next_action,
    amount: Number(body.amount),
    metadata: { porthole_key: body['metadata[porthole_key]'] },
  }
  intents.push(intent)
  return status
    ? intent
    : reply.code(402).send({ error: { type: 'card_error', message: 'Declined.', payment_intent: intent } })
})
server.get(
  '/v1/payment_intents/:id',
  ({ params }, reply) =>
    intents.find(({ id }) => id === params.id) ??
    reply.code(404).send({ error: { type: 'invalid_request_error', code: 'resource_missing' } }),
)
server.post('/v1/payment_intents/:id/cancel', ({ params }, reply) => {
  const intent = intents.find(({ id }) => id === params.id)
  return intent.status === 'requires_action'
    ? Object.assign(intent, { status: 'canceled' })
    : reply
        .code(400)
        .send({ error: { type: 'invalid_request_error', code: 'payment_intent_unexpected_state' } })
})
let failingSignIns = 0
server.post('/v1/oauth2/token', (_, reply) =>
  failingSignIns-- > 0
    ? reply.code(503).send({})
    : { access_token: 'token', token_type: 'Bearer', expires_in: 3600 },
)
server.post('/v2/checkout/orders', ({ body }, reply) => {
  const issue = body.payment_source.paypal.vault_id
  if (issue !== 'pays') return unprocessable(reply, issue)
  const captures = [{ id: `CAP${body.purchase_units[0].amount.value}`, status: 'COMPLETED' }]
  return { id: 'ORDER', status: 'COMPLETED', purchase_units: [{ payments: { captures } }] }
})
server.post('/v1/notifications/verify-webhook-signature', ({ body }) => ({
  verification_status:
    body.transmission_sig === 'good' && body.webhook_event.resource ? 'SUCCESS' : 'FAILURE',
}))

const stripeMethods = {
  card: { card: { brand: 'visa', last4: '4242', exp_month: 4, exp_year: 2040 } },
  us_bank_account: {
    us_bank_account: {
      account_type: 'savings',
      last4: '6789',
      bank_name: 'Bank',
      routing_number: '110000000',
    },
  },
}
const setups = []
server.post('/v1/customers', () => ({ id: 'cus_1' }))
server.post('/v1/setup_intents', ({ body }) => {
  const id = `seti_${setups.length}`
  setups.push({ ...body, id, client_secret: `${id}_secret`, status: 'requires_payment_method' })
  const payment_method = { id: body.payment_method, billing_details: { name: 'Ada' }, ...stripeMethods.card }
  return body.confirm ? { ...setups.at(-1), status: 'succeeded', payment_method } : setups.at(-1)
})
server.get('/v1/setup_intents/:id', ({ params, query }) => {
  const setup = setups.find(({ id }) => id === params.id)
  const method = {
    id: 'pm_1',
    billing_details: { name: 'Ada' },
    ...stripeMethods[setup['allowed_payment_method_types[0]']],
  }
  const shown = query['expand[0]'] === 'payment_method' ? method : method.id
  return { ...setup, payment_method: setup.status === 'succeeded' ? shown : null }
})
const cardRequests = []
server.post('/v1/payment_methods', ({ body }) => ({ id: `pm_${cardRequests.push(body)}` }))
server.post('/v1/payment_methods/:id', ({ body, params }) => ({
  id: `pm_${cardRequests.push({ ...params, ...body })}`,
}))
server.post('/v1/payment_methods/:id/detach', (_, reply) =>
  reply.code(400).send({ error: { type: 'invalid_request_error', message: 'Not attached.' } }),
)
// A refund is asked for by a reference that names how it ends.
const refunds = []
server.get('/v1/refunds', ({ query }) => ({
  object: 'list',
  has_more: false,
  data: refunds.filter((refund) => refund.payment_intent === query.payment_intent),
}))
server.post('/v1/refunds', ({ body }, reply) => {
  const { payment_intent: outcome } = body
  if (outcome.startsWith('charge_'))
    return reply.code(400).send({ error: { type: 'invalid_request_error', code: outcome } })
  const metadata = { porthole_key: body['metadata[porthole_key]'] }
  const amount = Number(body.amount)
  refunds.push({
    id: `re_${outcome}`,
    payment_intent: outcome,
    amount,
    currency: 'usd',
    status: outcome,
    metadata,
  })
  return refunds.at(-1)
})
server.get('/v1/disputes/:status', ({ params }) => ({
  ...params,
  amount: 120_000,
  currency: 'isk',
  reason: 'fraudulent',
  payment_intent: 'pi_1',
}))

const unprocessable = (reply, issue: string) =>
  reply.code(422).send({ name: 'UNPROCESSABLE_ENTITY', message: '', debug_id: '', details: [{ issue }] })
server.post('/v3/vault/setup-tokens', ({ body }) => ({
  id: 'SETUP',
  status: 'PAYER_ACTION_REQUIRED',
  links: [
    { rel: 'self', href: 'https://api.paypal.example/SETUP' },
    {
      rel: 'approve',
      href: `https://paypal.example/?back=${body.payment_source.paypal.experience_context.return_url}`,
    },
  ],
}))
server.post(
  '/v3/vault/payment-tokens',
  (
    {
      body: {
        payment_source: { token },
      },
    },
    reply,
  ) =>
    token.id === 'SETUP' && token.type === 'SETUP_TOKEN'
      ? { id: 'VAULT', payment_source: { paypal: { email_address: 'ada@test.example' } } }
      : unprocessable(reply, 'SETUP_TOKEN_NOT_APPROVED'),
)
server.delete('/v3/vault/payment-tokens/:id', ({ params }, reply) =>
  reply.code(params.id === 'VAULT' ? 204 : 404).send(),
)
const paypalRefunds = new Map()
server.post('/v2/payments/captures/:outcome/refund', ({ params: { outcome }, body }, reply) => {
  if (outcome.includes('_')) return unprocessable(reply, outcome)
  paypalRefunds.set(outcome, { ...body, id: `re_${outcome}`, status: outcome })
  return reply.code(201).send(paypalRefunds.get(outcome))
})
server.get('/v2/payments/captures/:id', ({ params: { id } }) => ({
  id,
  status: 'COMPLETED',
  custom_id: 'lost',
  supplementary_data: { related_ids: { order_id: id } },
}))
server.get('/v2/checkout/orders/:id', ({ params: { id } }) => ({
  id,
  purchase_units: [{ payments: { refunds: paypalRefunds.has(id) ? [paypalRefunds.get(id)] : undefined } }],
}))
// A search in euros stands for one by an app that may not search.
server.get('/v1/reporting/transactions', ({ query }, reply) =>
  query.transaction_currency === 'EUR'
    ? reply.code(403).send({ name: 'NOT_AUTHORIZED', message: '', debug_id: '' })
    : {
        total_pages: 2,
        transaction_details: [
          {
            transaction_info: {
              transaction_id: `CAP${query.page}`,
              invoice_id: query.page === '2' ? 'lost' : 'other',
            },
          },
        ],
      },
)
server.get('/v1/customer/disputes/:outcome', ({ params: { outcome } }) => ({
  status: outcome === 'open' ? 'UNDER_REVIEW' : 'RESOLVED',
  reason: 'UNAUTHORISED',
  dispute_amount: { currency_code: 'USD', value: '19.99' },
  disputed_transactions: [{ seller_transaction_id: 'CAP' }],
  ...(outcome !== 'open' && {
    dispute_outcome: { outcome_code: outcome, amount_refunded: { currency_code: 'USD', value: '4.35' } },
  }),
}))

server.post('/vies', ({ body }) =>
  body.countryCode === 'DE'
    ? { valid: body.vatNumber === '1' }
    : { errorWrappers: [{ error: 'MS_UNAVAILABLE' }] },
)

server.get('/v1/customers', ({ headers }, reply) =>
  headers.authorization === 'Bearer sk_test'
    ? { object: 'list', data: [], has_more: false }
    : reply.code(401).send({ error: { type: 'invalid_request_error', message: 'Invalid API Key provided' } }),
)
server.get('/v1/notifications/webhooks/:id', ({ params }, reply) =>
  reply.code(params.id === 'hook' ? 200 : 404).send({}),
)

let origin: string
beforeAll(async () => void (origin = await server.listen({ host: '127.0.0.1', port: 0 })))
afterAll(() => server.close())

const stripe = (takesCardNumbers = false) =>
  connectStripe({
    secretKey: 'sk_test',
    publishableKey: 'pk_test',
    webhookSecret: 'whsec_test',
    takesCardNumbers,
    origin,
  })
const paypal = () =>
  connectPaypal({ clientId: 'id', secret: 'secret', webhookId: 'hook', environment: 'sandbox', origin })
const request = (token: string, changes = {}) =>
  ({
    key: token,
    kind: 'creditcard',
    token,
    amountMinor: 1200,
    currency: 'JPY',
    invoiceId: 1,
    description: 'Invoice',
    returnUrl: null,
    ageSeconds: 0,
    ...changes,
  }) as const

test.each([
  ['pm_pays', { status: 'succeeded' }],
  ['pm_declined', { status: 'failed', message: 'Declined.' }],
  ['pm_asks', { status: 'pending', confirmationUrl: 'https://bank.example/' }],
  ['pm_bank', { status: 'pending', confirmationUrl: null }],
])('Stripe is asked for whole yen with %s', async (method, outcome) => {
  expect(await stripe().charge(request(`cus_1 ${method}`))).toMatchObject(outcome)
  expect(intents.at(-1).amount).toBe(1200)
})

test('a charge whose key Stripe has forgotten is found, not made again', async () => {
  const first = await stripe().charge(request('cus_2 pm_pays'))
  expect(await stripe().charge(request('cus_2 pm_pays', { ageSeconds: 200_000 }))).toEqual(first)
})

test.each([
  [
    { object: 'dispute', id: 'dp_1' },
    { about: 'dispute', reference: 'dp_1' },
  ],
  [
    { object: 'refund', payment_intent: 'pi_1' },
    { about: 'refunds', reference: 'pi_1' },
  ],
  [{ object: 'charge', payment_intent: 'pi_1', amount_refunded: 0 }, undefined],
])("Stripe's webhook about %j counts only as it was signed", async (object, notice) => {
  const payload = JSON.stringify({ object: 'event', data: { object } })
  const headers = {
    'stripe-signature': Stripe.webhooks.generateTestHeaderString({ payload, secret: 'whsec_test' }),
  }
  expect(await stripe().readWebhook(headers, payload)).toEqual(notice)
  await expect(stripe().readWebhook(headers, `${payload} `)).rejects.toMatchObject({ code: 'bad_signature' })
})

test('PayPal charges an agreement, and a duplicate is never taken for a decline', async () => {
  expect(await paypal().charge(request('pays'))).toEqual({ status: 'succeeded', reference: 'CAP1200' })
  await expect(paypal().charge(request('INSTRUMENT_DECLINED'))).rejects.toMatchObject({ name: 'Refusal' })
  await expect(paypal().charge(request('DUPLICATE_INVOICE_ID'))).rejects.toMatchObject({ name: 'Error' })
})

test('PayPal is asked again after a sign-in that failed', async () => {
  const gateway = paypal()
  failingSignIns = 1
  await expect(gateway.charge(request('pays'))).rejects.toThrow('PayPal answered 503')
  expect(await gateway.charge(request('pays'))).toMatchObject({ status: 'succeeded' })
})

test('a PayPal charge whose answer was lost for hours is found among its transactions', async () => {
  // The second is for an account that takes an invoice id twice.
  for (const [token, ageSeconds] of [
    ['DUPLICATE_INVOICE_ID', 14_000],
    ['pays', 30_000],
  ] as const) {
    const again = request(token, { key: 'lost', ageSeconds })
    expect(await paypal().charge(again)).toEqual({ status: 'succeeded', reference: 'CAP2' })
  }
})

test.each([
  ['JPY', 'CAP1200'],
  ['EUR', 'CAP12.00'],
])('an old charge in %s that never reached PayPal is made', async (currency, reference) => {
  expect(await paypal().charge(request('pays', { currency, ageSeconds: 30_000 }))).toEqual({
    status: 'succeeded',
    reference,
  })
})

test('a reference is accepted only for the payment whose key it carries', async () => {
  const { reference } = await stripe().charge(request('cus_3 pm_pays'))
  expect(await stripe().findCharge(reference, 'cus_3 pm_pays')).toMatchObject({ status: 'succeeded' })
  expect(await paypal().findCharge('CAP', 'lost')).toMatchObject({ status: 'succeeded' })
  for (const [gateway, theirs] of [
    [stripe(), reference],
    [stripe(), 'pi_none'],
    [paypal(), 'CAP'],
  ] as const)
    await expect(gateway.findCharge(theirs, 'other')).rejects.toMatchObject({ code: 'other_charge' })
})

test('Stripe cancels a charge that awaits confirmation, and reports one that went on', async () => {
  for (const [method, status] of [
    ['pm_asks', 'failed'],
    ['pm_pays', 'succeeded'],
  ]) {
    const { reference } = await stripe().charge(request(`cus_4 ${method}`))
    expect(await stripe().cancel(reference)).toMatchObject({ status })
  }
})

test('Stripe takes a card number only where that is turned on, and a new expiry anywhere', async () => {
  const card = { name: 'Ada', number: '4242424242424242', cvv: '123', month: 4, year: 2040 }
  expect(stripe()).toHaveProperty('saveCard', undefined)
  const { token } = await stripe(true).saveCard(card, 'cus_1')
  await stripe().updateCard(token, { name: 'Ada', month: 5, year: 2041 })
  expect(cardRequests).toMatchObject([{ 'card[cvc]': '123' }, { id: 'pm_1', 'card[exp_year]': '2041' }])
})

test("PayPal's webhook counts only once PayPal confirms it", async () => {
  const body = JSON.stringify({
    event_type: 'PAYMENT.CAPTURE.COMPLETED',
    resource: { id: 'CAP', custom_id: 'key' },
  })
  const signed = (value: string) =>
    Object.fromEntries(
      ['auth-algo', 'cert-url', 'transmission-id', 'transmission-sig', 'transmission-time'].map((name) => [
        `paypal-${name}`,
        value,
      ]),
    )
  expect(await paypal().readWebhook(signed('good'), body)).toEqual({
    about: 'charge',
    reference: 'CAP',
    key: 'key',
  })
  const links = [{ rel: 'up', href: 'https://api.paypal.example/v2/payments/captures/CAP' }]
  const refunded = JSON.stringify({ event_type: 'PAYMENT.CAPTURE.REFUNDED', resource: { id: 'RE', links } })
  expect(await paypal().readWebhook(signed('good'), refunded)).toEqual({ about: 'refunds', reference: 'CAP' })
  await expect(paypal().readWebhook(signed('good'), '{')).rejects.toMatchObject({ code: 'bad_signature' })
  await expect(paypal().readWebhook(signed('bad'), body)).rejects.toMatchObject({ code: 'bad_signature' })
})

const setup = { customer: 'cus_1', brandName: 'Brand', returnUrl: 'https://portal.example/back' }

test.each([
  ['creditcard', { type: 'visa', last4: '4242', expiry: { month: 4, year: 2040 } }],
  ['ach', { type: 'savings', last4: '6789', bank: { name: 'Bank', routingNumber: '110000000' } }],
] as const)('Stripe saves a method of kind %s only once its setup is confirmed', async (kind, saved) => {
  const customer = await stripe().openCustomer({ key: 'key', name: 'Ada' })
  const { reference, clientSecret } = await stripe().beginSetup({ ...setup, customer, kind })
  expect([clientSecret, setups.at(-1).usage]).toEqual([`${reference}_secret`, 'off_session'])
  await expect(stripe().finishSetup(kind, reference)).rejects.toMatchObject({ code: 'setup_unfinished' })
  setups.at(-1).status = 'succeeded'
  expect(await stripe().finishSetup(kind, reference)).toEqual({ ...saved, token: 'cus_1 pm_1', name: 'Ada' })
  await expect(stripe().removeMethod('cus_1 pm_1')).resolves.toBeUndefined()
})

test("Stripe's disputes are read in the currency's own units, and an inquiry is none", async () => {
  expect(await stripe().findDispute('warning_needs_response')).toBeUndefined()
  for (const [theirs, status] of [
    ['under_review', 'open'],
    ['won', 'won'],
    ['lost', 'lost'],
  ])
    expect(await stripe().findDispute(theirs)).toEqual({
      chargeReference: 'pi_1',
      amountMinor: 1200,
      reason: 'fraudulent',
      status,
    })
})

test('PayPal saves an agreement that was approved, and forgets it any number of times', async () => {
  expect(await paypal().beginSetup({ ...setup, kind: 'paypal' })).toEqual({
    reference: 'SETUP',
    approvalUrl: `https://paypal.example/?back=${setup.returnUrl}`,
  })
  await expect(paypal().finishSetup('paypal', 'OTHER')).rejects.toMatchObject({ name: 'Refusal' })
  expect(await paypal().finishSetup('paypal', 'SETUP')).toMatchObject({
    token: 'VAULT',
    name: 'ada@test.example',
  })
  for (const token of ['VAULT', 'GONE']) await expect(paypal().removeMethod(token)).resolves.toBeUndefined()
})

test.each([
  ['succeeded', 'succeeded', stripe],
  ['requires_action', 'pending', stripe],
  ['canceled', 'failed', stripe],
  ['COMPLETED', 'succeeded', paypal],
  ['PENDING', 'pending', paypal],
  ['FAILED', 'failed', paypal],
])('a refund that ends as %s is %s, and is found again with its key', async (reference, status, gateway) => {
  expect(await gateway().findRefunds(reference)).toEqual([])
  const made = await gateway().refund({ key: 'key', reference, amountMinor: 1250, currency: 'USD' })
  expect(made).toEqual({ reference: `re_${reference}`, key: 'key', amountMinor: 1250, status })
  expect(await gateway().findRefunds(reference)).toEqual([made])
})

test.each([
  ['charge_disputed', 'Refusal', stripe],
  ['REFUND_TIME_LIMIT_EXCEEDED', 'Refusal', paypal],
  ['PREVIOUS_REQUEST_IN_PROGRESS', 'Error', paypal],
])('a refund that is answered with %s is a %s', async (reference, name, gateway) => {
  const refund = gateway().refund({ key: 'key', reference, amountMinor: 1250, currency: 'USD' })
  await expect(refund).rejects.toMatchObject({ name })
})

test.each([
  ['open', 'open', 1999],
  ['RESOLVED_SELLER_FAVOUR', 'won', 1999],
  ['RESOLVED_BUYER_FAVOUR', 'lost', 435],
])('a PayPal dispute that is %s is %s', async (outcome, status, amountMinor) => {
  expect(await paypal().findDispute(outcome)).toMatchObject({ chargeReference: 'CAP', status, amountMinor })
})

test('a register that is away is no verdict on a VAT id', async () => {
  const vies = connectVies(`${origin}/vies`)
  expect([await vies.knows('DE', '1'), await vies.knows('DE', '2')]).toEqual([true, false])
  await expect(vies.knows('FR', '1')).rejects.toThrow(/MS_UNAVAILABLE/)
})

test('a wrong key or webhook id is found before anybody pays', async () => {
  await Promise.all([stripe().verify(), paypal().verify()])
  await expect(connectStripe({ secretKey: 'sk_wrong', origin }).verify()).rejects.toThrow(/Invalid API Key/)
  const wrongHook = { clientId: 'id', secret: 'secret', webhookId: 'other', environment: 'sandbox', origin }
  await expect(connectPaypal(wrongHook).verify()).rejects.toThrow(/no webhook/)
})

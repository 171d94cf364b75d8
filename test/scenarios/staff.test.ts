import { randomUUID } from 'node:crypto'
import { TOTP } from 'otpauth'
import { expect, test, vi } from 'vitest'
import { demoPassword } from '#app/demo/logins.ts'
import { recoverLogin } from '#features/accounts/server/index.ts'
import { systemWork } from '#platform/work.ts'
import { ok, type Caller } from '#test/support/caller.ts'
import { lastLink, makeTeam, withToken } from '#test/support/members.ts'
import { usePortal } from '#test/support/portal.ts'
import { buyPlan, chargesFor } from '#test/support/shopping.ts'

const portal = usePortal()
const admin = () => portal.signIn('staff')
const api = (path: string) => `/api/v1/staff/${path}`
const refusal = async (call) => {
  const { status, text } = await call
  return [status, JSON.parse(text).error?.code]
}

async function invite(roles: string[], email = `${randomUUID()}@staff.example`) {
  await ok((await admin()).post(api('invitation'), { email, roles }))
  const code = /#code=(\S+)/.exec((await portal.mailTo(email)).at(-1).text)[1]
  const caller = portal.visitor()
  const join = () =>
    caller.post('/api/v1/staff-invitation/accept', {
      code,
      first_name: 'New',
      last_name: 'Staff',
      password: demoPassword,
    })
  return { caller, join, email }
}

async function enrol(caller: Caller) {
  const { secret } = await ok(caller.get('/user/two-factor'))
  const code = new TOTP({ secret }).generate({ timestamp: portal.demo.clock.now().getTime() })
  await ok(caller.post('/user/register-two-factor', { provider: 'authenticator', secret, code }))
}

async function staffMember(...roles: string[]) {
  const { caller, join } = await invite(roles)
  const user = await ok(join())
  await enrol(caller)
  return Object.assign(caller, { user })
}

test('new staff can do nothing until they have a second factor, and then only what their role allows', async () => {
  const { caller, join } = await invite(['support'])
  expect(await ok(join())).toMatchObject({ needs_two_factor: true, staff_roles: ['support'] })
  expect((await join()).status).toBe(422)
  const calls = portal.demo.routes
    .map(({ endpoint }) => endpoint)
    .filter(({ access }) => access.kind === 'staff')
  const ask = ({ method, path, action }) =>
    refusal(
      caller.call(method, path.replace(/\{\w+\}/g, '1'), method === 'GET' ? undefined : { _action: action }),
    )
  for (const call of calls) expect(await ask(call), call.name).toEqual([403, 'two_factor_required'])

  await enrol(caller)
  for (const call of calls.filter(({ access }) => !access.roles.includes('support')))
    expect(await ask(call), call.name).toEqual([403, 'not_permitted'])
  expect((await ok(caller.get(api('overview')))).queues.map(({ kind }) => kind)).toEqual(['tickets'])
})

test("an invitation never takes over a customer's login, and signing up under its address gains nothing", async () => {
  const staff = await admin()
  const taken = staff.post(api('invitation'), { email: 'Owner@demo.example', roles: ['billing'] })
  expect(await refusal(taken)).toEqual([409, 'email_taken'])
  const { join, email } = await invite(['administrator'])
  const squatter = await portal.customer({ card: null, verified: false, details: { email } })
  expect(await refusal(join())).toEqual([409, 'email_taken'])
  expect(await ok(squatter.get('/api/v1/user/self'))).toMatchObject({ is_admin: false, staff_roles: [] })
})

test('the last administrator stays, and whoever is removed is out at once, with their invitations', async () => {
  const staff = await admin()
  const self = api(`member/${staff.user.id}`)
  expect(await refusal(staff.patch(self, { roles: ['billing'] }))).toEqual([409, 'last_administrator'])
  expect(await refusal(staff.delete(self))).toEqual([409, 'last_administrator'])

  const other = await staffMember('administrator')
  await ok(other.post(api('invitation'), { email: 'back-door@staff.example', roles: ['administrator'] }))
  await ok(other.patch(api('ticket/1'), { assignee_id: other.user.id }))
  await ok(staff.delete(api(`member/${other.user.id}`)))
  expect((await other.get(api('overview'))).status).toBe(401)
  expect(JSON.stringify(await ok(staff.get(api('member'))))).not.toMatch(
    new RegExp(`back-door|${other.user.email}`),
  )
  expect(await portal.rows('select assignee_id from tickets where id = 1')).toEqual([{ assignee_id: null }])
  expect(await ok((await invite(['billing'], other.user.email)).join())).toMatchObject({
    id: other.user.id,
    staff_roles: ['billing'],
    needs_two_factor: true,
  })
})

test("whoever is removed leaves customers' teams too, and their tokens there never work again", async () => {
  const [customer, staff] = [await portal.customer({ card: null }), await staffMember('support')]
  const { id, email } = staff.user
  const team = await makeTeam(customer, { user_resources: { services: 2 } })
  await ok(customer.post('/user', { email, roles: [team.id] }))
  await ok(staff.post(`/user/${id}`, { _action: 'join', ...(await lastLink(portal, email)) }))
  const script = await withToken(portal, staff)
  await ok(script.get('/api/v1/user/self'))
  await ok((await admin()).delete(api(`member/${id}`)))
  expect((await ok((await invite(['support'], email)).join())).loginable_clients).toEqual([])
  expect((await script.get('/api/v1/user/self')).status).toBe(401)
})

test.each(['invited again', 'recovered by the operator'])(
  'no earlier passkey or outside login opens a login that is %s',
  async (way) => {
    const { id, email } = (await staffMember('administrator')).user
    await portal.rows(`insert into passkeys (user_id, name, credential_id, public_key, counter, hostname, created_at)
      values (${id}, 'Lost phone', 'lost-${id}', 'key', 0, 'localhost', now())`)
    await portal.rows(`insert into outside_identities values ('https://id.example', 'left-${id}', ${id})`)
    if (way === 'invited again') {
      await ok((await admin()).delete(api(`member/${id}`)))
      await ok((await invite(['administrator'], email)).join())
    } else await systemWork(portal.demo.platform, 'test')((work) => recoverLogin(work, id))
    for (const table of ['passkeys', 'outside_identities'])
      expect(await portal.rows(`select user_id from ${table} where user_id = ${id}`)).toEqual([])
  },
)

test('a customer is found by what they would tell support, as it is pasted', async () => {
  const details = {
    first_name: 'Zoë',
    last_name: 'Quillfeather',
    company: '100% Bücher',
    email: 'zq+shop@findme.example',
  }
  const [customer, staff] = [await portal.customer({ details }), await admin()]
  const { id } = customer.user.client
  const { invoice_id, site_id } = await buyPlan(customer)
  await portal.settle()
  await portal.rows(
    `insert into site_domains values ('xn--bcher-kva.example', ${id}, ${site_id}, 'xn--bcher-kva.example')`,
  )
  const { full_id } = await ok(customer.get(`/invoice/${invoice_id}`))
  const { url } = await ok(customer.get(`/api/v1/site/${site_id}`))
  const find = async (text: string) =>
    (await ok(staff.get(api(`client?match[text]=${encodeURIComponent(text)}`)))).map((row) => row.id)

  for (const text of [
    '  zoë   quill ',
    'FEATHER',
    '100%',
    'Zoë <ZQ+shop@findme.example>',
    '@findme.',
    `#${id}`,
    full_id.toLowerCase(),
    url,
    'https://www.Bücher.example/cart',
  ])
    expect((await find(text))[0], text).toBe(id)
  for (const text of ['%', '_', '\\', "'; --", '.', '99999999999999'])
    expect(await find(text), text).toEqual([])
  expect(await ok(staff.get(api(`client/${id}`)))).toMatchObject({
    email: details.email,
    active_services: 1,
    due: '0.00',
    members: [{ is_owner: true }],
  })
  expect((await staff.get(api('client/999999'))).status).toBe(404)
})

test('impersonation names the staff member in the log, reaches no credential or card, and ends on time', async () => {
  const [customer, staff] = [await portal.customer(), await staffMember('support')]
  const { id } = customer.user.client
  const { service_id, site_id } = await buyPlan(customer)
  await portal.settle()
  const start = () => ok(staff.post(api(`client/${id}/impersonate`), { reason: 'Ticket 7', minutes: 15 }))
  expect(await start()).toMatchObject({
    id: staff.user.id,
    client: { id },
    is_admin: false,
    impersonation: {},
  })

  await ok(staff.post(`/api/v1/service/${service_id}/nickname`, { nickname: 'Renamed' }))
  const log = await ok((await admin()).get(api(`audit-log?filter[client_id]=${id}&filter[actor]=staff`)))
  expect(log).toMatchObject([
    { action: 'services.rename', user: { email: staff.user.email }, details: { impersonating: true } },
    { action: 'customers.impersonate', user: { email: staff.user.email }, details: { reason: 'Ticket 7' } },
  ])
  const closed =
    /^(api-tokens\.(add|revoke)|ssh-keys\.(add|remove)|profile\.edit|two-factor\.(register|generate)|passkeys\.(add|begin)|teams\.(invite$|transfer|edit|add$)|datashares\.retrieve|accounts\.switch|site-mail\.add-box)/
  const calls = portal.demo.routes.map(({ endpoint }) => endpoint).filter(({ name }) => closed.test(name))
  expect(calls.length).toBeGreaterThan(12)
  for (const { method, path, action, name } of calls) {
    const reply = await staff.call(
      method,
      path.replace(/\{\w+\}/g, String(site_id)),
      method === 'GET' ? undefined : { _action: action },
    )
    expect(reply.status, name).toBe(403)
  }
  const spending = portal.demo.routes
    .map(({ endpoint }) => endpoint)
    .filter(({ spendsMoney, access }) => spendsMoney && access.kind !== 'staff')
  expect(spending.map(({ name }) => name)).toEqual(
    expect.arrayContaining(['orders.create-plan', 'payments.pay', 'renewals.resize']),
  )
  for (const { method, path, action, name } of spending) {
    const reply = await staff.call(method, path.replace(/\{\w+\}/g, String(service_id)), { _action: action })
    expect(reply.error?.code, name).toBe('impersonating')
  }
  expect((await staff.get(api('client'))).status).toBe(403)
  expect((await staff.get('/api/v1/service/1')).status).toBe(404)

  const kept = Object.assign(portal.visitor(), { headers: { ...staff.headers } })
  expect(await ok(staff.delete('/api/v1/impersonation'))).toMatchObject({ is_admin: true, client: null })
  expect((await kept.get('/api/v1/service')).status).toBe(401)

  const own = { ...staff.headers }
  await start()
  await portal.wait({ seconds: 14 * 60 })
  await ok(staff.get('/api/v1/service'))
  await portal.wait({ seconds: 61 })
  expect((await staff.get('/api/v1/service')).status).toBe(401)

  staff.headers = own
  await start()
  await ok((await admin()).patch(api(`member/${staff.user.id}`), { roles: ['operations'] }))
  expect((await staff.get('/api/v1/service')).status).toBe(401)
})

async function heldOrder() {
  const customer = await portal.customer({ details: { email: `${randomUUID()}@suspicious.example` } })
  const purchase = await buyPlan(customer)
  await portal.settle()
  const staff = await admin()
  const review = (await ok(staff.get(api('order-review')))).find(
    (each) => each.invoice_id === purchase.invoice_id,
  )
  return {
    customer,
    review,
    ...purchase,
    order: () => ok(customer.get(`/api/v1/order/${purchase.order_id}`)),
    charges: () => chargesFor(customer, purchase.invoice_id),
    decide: (status: string) =>
      staff.post(api(`order-review/${review.id}`), { status }).finally(() => portal.settle()),
  }
}

test('a held order is neither charged nor delivered until staff approve it', async () => {
  const { customer, review, order, charges, decide } = await heldOrder()
  expect(review.reasons).toEqual([expect.stringContaining('@suspicious.example')])
  expect(await order()).toMatchObject({ status: 'unpaid', is_held: true })
  expect(await charges()).toEqual([])
  expect(await ok(customer.get('/api/v1/client/hud'))).toMatchObject([{ type: 'order:fraud' }])
  expect((await portal.mailTo(customer.user.email)).at(-1).subject).toBe('We are checking your order')

  await ok(decide('approved'))
  expect(await order()).toMatchObject({ status: 'completed', is_held: false })
  expect(await charges()).toMatchObject([{ status: 'succeeded', amount_minor: 1900 }])
  expect(await ok(customer.get('/api/v1/client/hud'))).toEqual([])
  expect(await refusal(decide('rejected'))).toEqual([409, 'review_ended'])
})

test('paying a held order does not deliver it, and rejecting it gives the money back', async () => {
  const { customer, invoice_id, service_id, order, charges, decide } = await heldOrder()
  await ok((await admin()).post(api(`invoice/${invoice_id}/transfer`), { amount: '19', reference: 'Wire 1' }))
  await portal.settle()
  expect(await order()).toMatchObject({ status: 'paid', is_held: true })

  await ok(decide('rejected'))
  expect(await order()).toMatchObject({ status: 'cancelled', invoice: { status: 'refunded' } })
  expect((await ok(customer.get(`/api/v1/service/${service_id}`))).status).toBe('cancelled')
  expect((await ok(customer.get('/api/v1/billing'))).credit_amount).toBe('19.00')
  expect(await charges()).toEqual([])
  // The credit covers the next order, which is held all the same.
  const next = await buyPlan(customer)
  await portal.settle()
  expect(await ok(customer.get(`/api/v1/order/${next.order_id}`))).toMatchObject({
    is_held: true,
    service_host: expect.anything(),
  })
  expect((await ok(customer.get(`/api/v1/service/${next.service_id}`))).status).toBe('pending')
})

test('rejecting an unpaid order voids its invoice', async () => {
  const { order, decide } = await heldOrder()
  await ok(decide('rejected'))
  expect(await order()).toMatchObject({ status: 'cancelled', invoice: { status: 'void' } })
})

test('rules are taken as they are typed, and hold the next order', async () => {
  const staff = await admin()
  const before = await ok(staff.get(api('order-review-rules')))
  const save = (changes) => staff.put(api('order-review-rules'), { ...before, ...changes })
  expect((await save({ countries: 'de, Atlantis' })).text).toMatch(/Atlantis: Choose a country/)
  expect(
    await ok(
      save({
        largest_orders: { USD: '18,5', EUR: '' },
        countries: 'aq;\r\naq,',
        email_domains: '@Spam.example',
      }),
    ),
  ).toMatchObject({
    largest_orders: { USD: '18.50' },
    countries: ['AQ'],
    email_domains: ['spam.example'],
  })
  expect((await heldOrder()).review.reasons).toEqual(['The total is above $18.50.'])
  await ok(save({}))
})

test("staff suspend and resume all of a customer's services", async () => {
  const [customer, staff] = [await portal.customer(), await admin()]
  await buyPlan(customer)
  await portal.settle()
  for (const [suspended, status] of [
    [true, 'suspended'],
    [false, 'active'],
  ]) {
    const path = api(`client/${customer.user.client.id}`)
    expect(await ok(staff.post(`${path}/suspension`, { suspended, reason: 'Abuse' }))).toEqual({
      services: 1,
    })
    expect(await ok(staff.get(`${path}/service`))).toMatchObject([{ status }])
  }
  const { text } = await customer.get('/api/v1/client/export')
  expect([text.includes('orders.placed'), text.includes('Abuse')]).toEqual([true, false])
})

test('a failed task goes on from its failed step, unless it was undone', async () => {
  const [customer, staff] = [await portal.customer(), await admin()]
  const { site_id } = await buyPlan(customer)
  await portal.settle()
  const hostDown = vi.spyOn(portal.demo.platform.ports, 'webHost').mockImplementation(() => {
    throw new Error('connect ECONNREFUSED')
  })
  const { task } = await ok(customer.post(`/cloud-account/${site_id}`, { _action: 'purge-cache' }))
  const { task: delivery } = await buyPlan(customer)
  for (let round = 0; round < 3; round++) {
    await portal.settle()
    await portal.rows(`update tasks set step_attempts = 100 where error_code = 'retrying'`)
    await portal.wait({ seconds: 31 })
  }
  hostDown.mockRestore()

  expect(await ok(staff.get(api('failed-task?match[text]=econnrefused')))).toMatchObject([
    { uuid: delivery.uuid, obstacle: expect.stringContaining('took back') },
    { uuid: task.uuid, obstacle: null, fault: 'connect ECONNREFUSED' },
  ])
  const retry = ({ uuid }) => staff.post(api(`failed-task/${uuid}/retry`))
  expect(await refusal(retry(delivery))).toEqual([409, 'task_not_retryable'])
  await ok(retry(task))
  expect(await refusal(retry(task))).toEqual([409, 'task_not_failed'])
  await portal.settle()
  expect(await ok(customer.get(`/api/v1/task/${task.uuid}`))).toMatchObject({
    status: 'succeeded',
    error: null,
  })
  await ok(staff.delete(api(`failed-task/${delivery.uuid}`)))
  expect(await ok(staff.get(api('failed-task')))).toEqual([])
})

test('mail that used up its tries is sent after a retry', async () => {
  const staff = await admin()
  vi.spyOn(portal.demo.platform.ports.mailer, 'send').mockRejectedValue(new Error('Relay is down'))
  const emails = ['one@late.example', 'two@late.example']
  for (const email of emails) await ok(staff.post(api('invitation'), { email, roles: ['support'] }))
  await portal.settle()
  await portal.rows(`update jobs set attempts = 10000 where last_error = 'Relay is down'`)
  await portal.wait({ seconds: 10 })
  vi.restoreAllMocks()

  const [job] = await ok(staff.get(api('failed-job?match[text]=relay')))
  expect(await ok(staff.post(api(`failed-job/${job.id}/retry`), { all_alike: true }))).toEqual({ retried: 2 })
  for (const email of emails) expect(await portal.mailTo(email)).toHaveLength(1)
})

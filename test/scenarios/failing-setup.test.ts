import { expect, test, vi } from 'vitest'
import { Refusal } from '#platform/ports/refusal.ts'
import { ok } from '#test/support/caller.ts'
import { visit } from '#test/support/hosts.ts'
import { usePortal } from '#test/support/portal.ts'
import { buyPlan, chargesFor } from '#test/support/shopping.ts'

const portal = usePortal()
const host = () => portal.demo.platform.ports.webHost({ driver: 'sandbox' })

test('a charge whose answer is lost is found again, not made again', async () => {
  const { gateway } = portal.demo.platform.ports
  const charge = gateway.charge.bind(gateway)
  vi.spyOn(gateway, 'charge').mockImplementationOnce(async (request) => {
    await charge(request)
    throw new Error('socket hang up')
  })
  const customer = await portal.customer()
  const { order_id, invoice_id } = await buyPlan(customer)
  await portal.settle()
  await portal.wait({ seconds: 5 })
  expect((await ok(customer.get(`/api/v1/order/${order_id}`))).status).toBe('completed')
  expect(await chargesFor(customer, invoice_id)).toMatchObject([{ status: 'succeeded' }])
  expect(await ok(customer.get(`/payment?invoice_id=${invoice_id}`))).toHaveLength(1)
})

test('a host that is away for a while delays the site, and the task says so without its details', async () => {
  const away = vi
    .spyOn(host(), 'installApp')
    .mockRejectedValue(new Error('connect ECONNREFUSED /run/secret.sock'))
  const customer = await portal.customer()
  const { task } = await buyPlan(customer)
  await portal.settle()
  const waiting = await customer.get(`/api/v1/task/${task.uuid}`)
  expect(waiting.data).toMatchObject({ status: 'running', error: { code: 'retrying' } })
  expect(waiting.text).not.toContain('secret.sock')

  away.mockRestore()
  await portal.wait({ seconds: 60 })
  expect(await ok(customer.get(`/api/v1/task/${task.uuid}`))).toMatchObject({
    status: 'succeeded',
    error: null,
  })
})

test('a site that cannot be set up is removed and refunded, and the customer is told why', async () => {
  vi.spyOn(host(), 'installApp').mockRejectedValue(
    new Refusal('installer_unavailable', 'This host has no WordPress.'),
  )
  const customer = await portal.customer()
  const { order_id, invoice_id, service_id } = await buyPlan(customer)
  await portal.settle()

  const order = await ok(customer.get(`/api/v1/order/${order_id}`))
  expect(order).toMatchObject({
    status: 'failed',
    invoice: { status: 'refunded' },
    payment: { status: 'refunded' },
    task: { status: 'failed', error: { message: 'This host has no WordPress.' } },
  })
  expect(order.task.steps.map((step) => step.status)).toEqual([
    'undone',
    'undone',
    'failed',
    'pending',
    'pending',
  ])
  expect(await chargesFor(customer, invoice_id)).toMatchObject([{ status: 'refunded' }])
  expect(
    await portal.rows(
      `select account from ledger_lines where invoice_id = ${invoice_id} group by 1 having sum(amount) <> 0`,
    ),
  ).toEqual([])
  expect((await ok(customer.get(`/api/v1/service/${service_id}`))).status).toBe('cancelled')
  const { port, hostname } = new URL(order.site.url)
  expect((await visit(Number(port), hostname)).status).toBe(404)
  expect(await ok(customer.get('/api/v1/client/hud'))).toMatchObject([{ type: 'cloud-account:status' }])
  expect(
    (await portal.mailTo(customer.user.email)).find((mail) => /could not/.test(mail.subject))?.text,
  ).toContain('$19.00')
})

test('a host that stays away does not hold up the refund', async () => {
  vi.spyOn(host(), 'applySite').mockRejectedValue(new Error('No answer'))
  vi.spyOn(host(), 'removeSite').mockRejectedValue(new Error('No answer'))
  const customer = await portal.customer()
  const { task, invoice_id } = await buyPlan(customer)
  await portal.settle()
  for (let turn = 0; turn < 20; turn++) await portal.wait({ seconds: 31 })
  expect(await ok(customer.get(`/api/v1/task/${task.uuid}`))).toMatchObject({
    status: 'failed',
    error: { code: 'step_failed' },
  })
  expect(await chargesFor(customer, invoice_id)).toMatchObject([{ status: 'refunded' }])
})

test('mail waits while its server is away, and then goes out once', async () => {
  const away = vi.spyOn(portal.demo.platform.ports.mailer, 'send').mockRejectedValue(new Error('No answer'))
  const { user } = await portal.customer({ verified: false, card: null })
  expect(await portal.mailTo(user.email)).toEqual([])
  away.mockRestore()
  await portal.wait({ hours: 1 })
  expect(await portal.mailTo(user.email)).toHaveLength(1)
})

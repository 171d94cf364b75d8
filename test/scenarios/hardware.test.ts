import { expect, test, vi } from 'vitest'
import { addMonths, dateOf } from '#shared/calendar.ts'
import { ok } from '#test/support/caller.ts'
import { usePortal } from '#test/support/portal.ts'

const portal = usePortal()
let places = 0

/** A new package with so many machines in stock. */
async function stock(count, { type = 'dedicated', inventory_units = 1 } = {}) {
  const staff = await portal.signIn('staff')
  const name = `Metal ${(places += 1)}`
  const fees = { currency: 'USD', monthly_fee: '100', annual_fee: '1000' }
  const offer = await ok(
    staff.post('/api/v1/staff/server-package', { type, label: name, name, inventory_units, ...fees }),
  )
  const units = []
  for (let index = 1; index <= count; index += 1) {
    const ip = `10.${places}.0.${index}`
    const controller = { host: ip, username: 'admin', password: 'ipmi secret' }
    const unit = { label: ip, package_id: offer.id, location_id: 1, main_ip: ip, controller }
    units.push(await ok(staff.post('/api/v1/staff/inventory', unit)))
  }
  return { staff, units, order: { package_id: offer.id, cloud_id: 1, hostname: 'db.example.com' } }
}

async function workOrderOf(staff, id) {
  await portal.settle()
  return (await ok(staff.get('/api/v1/staff/work-order'))).find(({ service_id }) => service_id === id)
}

async function delivered(count = 1, options?) {
  const { staff, units, order } = await stock(count, options)
  const customer = await portal.customer()
  const { service_id: id } = await ok(customer.post('/api/v1/hardware', order))
  await ok(staff.patch(`/api/v1/staff/work-order/${(await workOrderOf(staff, id)).id}`, { stage: 'done' }))
  return { staff, units, order, customer, id }
}

test('the customer follows an order as staff fulfil it, and its term starts at delivery', async () => {
  const { units, order } = await stock(2)
  let customer = await portal.customer()
  const { service_id: id, order_id } = await ok(customer.post('/api/v1/hardware', order))
  await portal.wait({ days: 3 })
  customer = await portal.signIn(customer.user.email)
  const staff = await portal.signIn('staff')
  const job = await workOrderOf(staff, id)
  const path = `/api/v1/staff/work-order/${job.id}`
  await ok(staff.patch(`/api/v1/staff/allocation/${job.units[0].allocation_id}`, { unit_id: units[1].id }))
  await ok(staff.patch(path, { stage: 'testing', note: 'Memory test' }))
  expect(await ok(customer.get(`/service/${id}`))).toMatchObject({
    status: 'pending',
    work_orders: [{ stage: 'testing', note: 'Memory test' }],
    allocations: [{ main_ip: units[1].main_ip, is_rebootable: false }],
  })

  await ok(staff.patch(path, { stage: 'done', root_password: 'opened once' }))
  const service = await ok(customer.get(`/service/${id}`))
  expect(service).toMatchObject({
    status: 'active',
    allocations: [{ power_status: 'on', is_rebootable: true }],
  })
  expect(service.billing_term.next_bill_date).toBe(addMonths(dateOf(portal.demo.clock.now()), 1))
  expect(
    (await ok(customer.post(`/datashare/${service.datashare.id}`, { _action: 'retrieve' }))).secret,
  ).toBe('opened once')
  expect((await ok(customer.get(`/api/v1/order/${order_id}`))).status).toBe('completed')
  expect(await ok(customer.get('/dns-reverse/get-rdns-ips'))).toMatchObject([{ ip: units[1].main_ip }])
  expect((await staff.patch(path, { stage: 'cancelled', note: 'Oops' })).error.code).toBe('work_order_closed')
  expect(JSON.stringify(await portal.rows('select details from audit_log'))).not.toMatch(
    /opened once|ipmi secret/,
  )
})

test('orders at once never share a machine, and one that staff cancel is refunded and back in stock', async () => {
  const { staff, order } = await stock(2)
  const customers = await Promise.all([1, 2, 3, 4].map(() => portal.customer()))
  const replies = await Promise.all(customers.map((customer) => customer.post('/api/v1/hardware', order)))
  expect(replies.map(({ error }) => error?.code ?? 'sold').sort()).toEqual([
    'out_of_stock',
    'out_of_stock',
    'sold',
    'sold',
  ])
  const [won, lost] = [201, 409].map((wanted) => replies.findIndex(({ status }) => status === wanted))
  expect(await ok(customers[lost].get('/api/v1/invoice'))).toEqual([])

  const path = `/api/v1/staff/work-order/${(await workOrderOf(staff, replies[won].data.service_id)).id}`
  expect((await staff.patch(path, { stage: 'cancelled' })).error.fields).toHaveProperty('note')
  await ok(staff.patch(path, { stage: 'cancelled', note: 'The machine failed its test.' }))
  await portal.settle()
  expect(await ok(customers[won].get('/api/v1/invoice'))).toMatchObject([{ status: 'refunded' }])
  expect((await customers[lost].post('/api/v1/hardware', order)).status).toBe(201)
})

test('a machine is cycled, is off while suspended, and waits to be wiped once it is given up', async () => {
  const { staff, units, order, customer, id } = await delivered()
  const [{ id: allocationId }] = (await ok(customer.get(`/api/v1/service/${id}/hardware`))).allocations
  const path = `/allocation/${allocationId}`
  async function lastChange() {
    await portal.settle()
    return (
      await portal.rows(`select last_change from sandbox.chassis where host = '${units[0].main_ip}'`)
    )[0].last_change
  }
  await ok(customer.post(path, { _action: 'reboot', cycle_power: true }))
  expect(await lastChange()).toBe('cycle')
  await ok(staff.patch(`/api/v1/staff/inventory/${units[0].id}`, { link_status: 'down' }))
  await ok(staff.post(`/api/v1/staff/service/${id}/status`, { status: 'suspended' }))
  await portal.settle()
  expect(await ok(customer.get(path))).toMatchObject({ power_status: 'off', link_status: 'down' })
  expect((await customer.post(path, { _action: 'reboot' })).error.message).toBe('This service is suspended.')
  await ok(staff.post(`/api/v1/staff/service/${id}/status`, { status: 'active' }))
  expect(await lastChange()).toBe('on')

  const silent = vi
    .spyOn(portal.demo.platform.ports, 'ipmi')
    .mockReturnValue({ readChassisPower: () => Promise.reject(new Error()) })
  expect((await ok(customer.get(path))).power_status).toBe('unknown')
  silent.mockRestore()

  await ok(customer.delete(`/service/${id}`))
  expect(await lastChange()).toBe('soft')
  expect((await customer.get(path)).status).toBe(404)
  expect((await customer.post('/api/v1/hardware', order)).error.code).toBe('out_of_stock')
  await ok(staff.patch(`/api/v1/staff/inventory/${units[0].id}`, { status: 'in_stock' }))
  expect((await customer.post('/api/v1/hardware', order)).status).toBe(201)
})

test('add-ons and content-delivery settings reach staff as work orders', async () => {
  const [owner, staff] = [await portal.signIn('owner'), await portal.signIn('staff')]
  const [{ id }] = await ok(owner.get('/service?type=colocation'))
  const [addon] = await ok(owner.get(`/api/v1/service/${id}/addon`))
  await ok(owner.post(`/api/v1/service/${id}/addon`, { addon_id: addon.id, quantity: 2 }))
  const { content_delivery } = await ok(
    owner.patch(`/api/v1/service/${id}/content-delivery`, { apac_enabled: true }),
  )
  expect(content_delivery).toEqual({ apac_enabled: true, shared_ssl_enabled: false })
  const open = (await ok(staff.get('/api/v1/staff/work-order'))).filter(({ service_id }) => service_id === id)
  expect(open.map(({ summary }) => summary)).toEqual([
    'Change to Rack space, 2U, with 2 × Remote hands',
    'Content delivery: Asia-Pacific on, shared SSL off',
  ])
})

test('an enterprise cloud has its nodes, and a lead about it reaches sales', async () => {
  const { customer, id } = await delivered(2, { type: 'enterprise-cloud', inventory_units: 2 })
  expect(await ok(customer.get('/api/v1/enterprise-cloud'))).toMatchObject([{ id }])
  expect((await ok(customer.get(`/api/v1/enterprise-cloud/${id}`))).nodes).toMatchObject([
    { hostname: 'node1.db.example.com', power_status: 'on' },
    { hostname: 'node2.db.example.com', power_status: 'on' },
  ])
  const ticket = await ok(
    customer.post(`/service/${id}`, { _action: 'lead', message: 'Two more nodes, please.' }),
  )
  expect(ticket).toMatchObject({ subject: 'Sales request: db.example.com', service: { id } })
  expect((await customer.post(`/service/${id}`, { _action: 'start' })).status).toBe(404)
})

import { expect, test } from 'vitest'
import { demoPassword } from '#app/demo/logins.ts'
import { tablesKept } from '#features/privacy/server/tables-kept.ts'
import { describeTables, hasColumn } from '#platform/db/catalog.ts'
import { ok } from '#test/support/caller.ts'
import { usePortal } from '#test/support/portal.ts'
import { buyPlan } from '#test/support/shopping.ts'

const portal = usePortal()

test("the holder's export has the account's data, and no secret, staff note or other account", async () => {
  const [owner, staff] = [await portal.signIn('owner'), await portal.signIn('staff')]
  const ticket = await ok(owner.post('/api/v1/ticket', { subject: 'Help', comment: 'It broke' }))
  await portal.rows(`insert into ticket_comments (client_id, ticket_id, author, author_email, kind, body, created_at)
    values (${owner.user.client.id}, ${ticket.id}, 'Staff', '', 'note', 'Only for staff', now())`)

  const { text } = await owner.get('/api/v1/client/export')
  const data = JSON.parse(text)
  expect(data.invoices).toHaveLength((await owner.get('/api/v1/invoice?pageSize=250')).data.length)
  expect(data.users.map(({ email }) => email)).toContain('owner@demo.example')
  expect(text).toContain('It broke')
  expect(text).not.toMatch(/Only for staff|new@demo\.example|sealed_|_hash"|\$argon2/)
  expect(
    JSON.parse((await staff.get(`/api/v1/staff/client/${owner.user.client.id}/export`)).text).invoices,
  ).toEqual(data.invoices)
  expect((await (await portal.signIn('member')).get('/api/v1/client/export')).status).toBe(403)
})

test('an erasure waits for the services to end, and then leaves the name only on the invoices', async () => {
  const details = { last_name: 'Erasable', email: 'erasable@test.example', address1: '1 Erasable Street' }
  const [customer, staff] = [await portal.customer({ details }), await portal.signIn('staff')]
  const { service_id, invoice_id } = await buyPlan(customer, { nickname: 'Erasable shop' })
  const ticket = await ok(customer.post('/api/v1/ticket', { subject: 'Help', comment: 'I am Erasable' }))
  await ok(
    customer.post(`/api/v1/ticket/${ticket.id}/attachment?filename=a.txt`, 'x', {
      'content-type': 'text/plain',
    }),
  )
  const [{ file_key }] = await portal.rows(
    `select file_key from ticket_attachments where ticket_id = ${ticket.id}`,
  )
  await portal.settle()
  const path = `/api/v1/staff/client/${customer.user.client.id}/erasure`
  expect(await staff.post(path)).toMatchObject({
    status: 409,
    error: { message: expect.stringContaining('A service has not ended') },
  })

  await ok(customer.delete(`/service/${service_id}`))
  await portal.settle()
  const books = () =>
    portal.rows(
      `select * from invoices join ledger_lines on invoice_id = invoices.id where invoices.id = ${invoice_id}`,
    )
  const before = await books()
  expect(await ok(staff.post(path))).toMatchObject({ erased_at: expect.any(String) })
  await portal.settle()

  const holders = []
  for (const { name } of await describeTables(portal.db))
    if ((await portal.rows(`select from ${name} t where t::text ilike '%erasable%'`)).length > 0)
      holders.push(name)
  expect(holders.filter((name) => name !== 'invoice_lines')).toEqual(['invoices'])
  expect(await books()).toEqual(before)
  await expect(portal.demo.platform.ports.files.read(file_key as string)).rejects.toThrow(/ENOENT/)
  expect((await customer.get('/api/v1/user/self')).status).toBe(401)
  expect(
    (await portal.visitor().post('/user/login', { username: details.email, password: demoPassword })).status,
  ).toBe(401)
  expect(await portal.rows('select name, last_error from jobs where last_error is not null')).toEqual([])
  await ok(staff.post(path))
})

test('no row that is kept can hold up the erasure of another', async () => {
  const tables = await describeTables(portal.db)
  const isErased = (name) =>
    !(name in tablesKept) && tables.some((table) => table.name === name && hasColumn(table, 'client_id'))
  const references = await portal.rows(`
    select conrelid::regclass::text as child, confrelid::regclass::text as parent, attname::text as key
    from pg_constraint join pg_attribute on attrelid = conrelid and attnum = conkey[1]
    where contype = 'f' and confdeltype in ('a', 'r')`)
  expect(
    references.filter(
      ({ child, parent, key }) => isErased(parent) && !isErased(child) && tablesKept[child]?.[key] !== null,
    ),
  ).toEqual([])
})

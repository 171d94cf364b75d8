import { decodeJwt } from 'jose'
import { expect, test } from 'vitest'
import { legacyBrandHost } from '#app/demo/seed-brands.ts'
import { ok } from '#test/support/caller.ts'
import { usePortal } from '#test/support/portal.ts'
import { registration } from '#test/support/shopping.ts'

const portal = usePortal()
const codeIn = (mail) => /#code=(\S+)/.exec(mail.text)![1]

test('the token names the account and the user, and stops working at logout', async () => {
  const owner = await portal.signIn('owner')
  expect(decodeJwt(owner.headers.authorization.slice(7)).sub).toEqual({
    client: owner.user.client.id,
    user: owner.user.id,
    admin: false,
  })
  await ok(owner.post('/api/v1/logout'))
  expect((await owner.get('/api/v1/user/self')).status).toBe(401)
})

test('a wrong password and an unknown address get the same answer', async () => {
  const ask = (username) => portal.visitor().post('/user/login', { username, password: 'not the password' })
  const [known, unknown] = [await ask('owner@demo.example'), await ask('nobody@demo.example')]
  expect([known.status, known.text]).toEqual([401, unknown.text])
  expect(await portal.rows(`select 1 from audit_log where action = 'accounts.login-failed'`)).toHaveLength(2)
})

test('sign-up takes input as people type it', async () => {
  const typed = {
    email: '  Żaneta.O’x@Test.Example '.replace('’', "'"),
    first_name: ' 美咲 ',
    country: 'pl',
    phone: '+48 (22) 555-01.23',
    password: 'pa\u0308ssword with spaces',
  }
  const caller = portal.visitor()
  expect(await ok(caller.post('/client/register', registration(typed)))).toMatchObject({
    email: "żaneta.o'x@test.example",
    first_name: '美咲',
    verified: false,
  })
  expect(await portal.rows(`select phone, country from addresses where first_name = '美咲'`)).toEqual([
    { phone: '48225550123', country: 'PL' },
  ])
  await ok(
    caller.post('/user/login', { username: "ŻANETA.O'X@test.example ", password: 'pässword with spaces' }),
  )
  expect((await caller.post('/client/register', registration({ email: typed.email }))).error.code).toBe(
    'email_taken',
  )
})

test('sign-up names every fault at its field', async () => {
  const faults = { email: 'a@b', password: 'short', accept_terms: false, country: 'XX', city: ' ' }
  const reply = await portal.visitor().post('/client/register', registration(faults))
  expect([reply.status, Object.keys(reply.error.fields!).sort()]).toEqual([422, Object.keys(faults).sort()])
})

test('permissions begin with verification, whose link works once', async () => {
  const customer = await portal.customer({ verified: false, card: null })
  expect(new Set(Object.values(customer.user.permissions))).toEqual(new Set([0]))
  const code = codeIn((await portal.mailTo(customer.user.email))[0])
  await ok(portal.visitor().post('/api/v1/user/verify-email', { code, password: 'porthole-demo' }))
  expect(Object.values((await ok(customer.get('/api/v1/user/self'))).permissions)).toEqual(Array(18).fill(7))
  expect((await portal.visitor().post('/api/v1/user/verify-email', { code })).status).toBe(422)
})

test("the link leads to the brand's own address, whatever the Host header says", async () => {
  const linkFor = async (host) => {
    const { user } = await portal.customer({ verified: false, card: null, host })
    return new URL(/\S+#code=/.exec((await portal.mailTo(user.email))[0].text)![0]).hostname
  }
  expect([await linkFor(legacyBrandHost), await linkFor('elsewhere.example')]).toEqual([
    legacyBrandHost,
    '127.0.0.1',
  ])
})

test('a link expires, and a new one can be asked for five times an hour', async () => {
  const { user } = await portal.customer({ verified: false, card: null })
  await portal.wait({ hours: 49 })
  const customer = await portal.signIn(user.email)
  const verify = async () =>
    (
      await customer.post('/api/v1/user/verify-email', {
        code: codeIn((await portal.mailTo(user.email)).at(-1)),
      })
    ).status
  expect(await verify()).toBe(422)
  const statuses = []
  for (let ask = 0; ask < 6; ask++)
    statuses.push((await customer.post('/api/v1/user/resend-verification')).status)
  expect(statuses).toEqual([200, 200, 200, 200, 200, 429])
  expect(await verify()).toBe(200)
})

test('a token in use is refreshed, and one left alone ends', async () => {
  const [busy, idle] = [await portal.signIn('owner'), await portal.signIn('owner')]
  expect((await busy.get('/api/v1/user/self')).headers.authorization).toBeUndefined()
  await portal.wait({ hours: 8 })
  expect((await busy.get('/api/v1/user/self')).headers.authorization).toMatch(/^Bearer /)
  await portal.wait({ hours: 8 })
  expect([
    (await busy.get('/api/v1/user/self')).status,
    (await idle.get('/api/v1/user/self')).status,
  ]).toEqual([200, 401])
})

test('a read-only member sees services, and no money or passwords', async () => {
  const member = await portal.signIn('member')
  const [site] = await ok(member.get('/api/v1/site'))
  expect(await ok(member.get('/client/self'))).toMatchObject({ billing: null, mrc: null })
  expect((await member.get(`/api/v1/datashare/virt-guest-cloudaccount/${site.id}`)).status).toBe(403)
  expect(new Set((await ok(member.get('/api/v1/search?q=demo'))).map((result) => result.kind))).not.toContain(
    'invoice',
  )
})

test('an overdue halt leaves billing usable and closes services', async () => {
  const customer = await portal.customer()
  await portal.db
    .updateTable('clients')
    .set({ overdue_halt: true })
    .where('id', '=', customer.user.client.id)
    .execute()
  expect((await customer.get('/api/v1/invoice')).status).toBe(200)
  expect((await customer.get('/api/v1/site')).error.code).toBe('account_overdue')
})

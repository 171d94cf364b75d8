import { beforeAll, expect, test, vi } from 'vitest'
import { Refusal } from '#platform/ports/refusal.ts'
import { ok, type Caller } from '#test/support/caller.ts'
import { usePortal } from '#test/support/portal.ts'
import { buyPlan } from '#test/support/shopping.ts'
import { siteOf, type OwnedSite } from '#test/support/site-owner.ts'

const portal = usePortal()
const password = 'a long mail password'
let owner: Caller, site: OwnedSite

beforeAll(async () => {
  owner = await portal.customer()
  site = await siteOf(owner, (await buyPlan(owner)).site_id, () => portal.settle())
  await site.done(
    owner.post(site.legacy, { _action: 'add-pointer-domain', domain: 'bakery.example', type: 'alias' }),
  )
  await site.done(
    owner.post(`${site.legacy}/email/box`, { username: ' Ann@Bakery.example ', password, storage: '50' }),
  )
})

test.each([
  ['box', { username: 'bob', password, storage: 0 }, 'storage'],
  ['box', { username: 'bob', password }, 'storage'],
  ['box', { username: 'b:ob\nx', password, unlimited: true }, 'username'],
  ['box', { username: 'bob@other.example', password, unlimited: true }, 'username'],
  ['box', { username: 'ann', password, unlimited: true }, 'username'],
  ['alias', { username: 'all', members: [] }, 'members'],
  ['alias', { username: 'all', members: ['|/bin/sh'] }, 'members'],
  ['alias', { username: 'all', members: ['nobody@bakery.example'] }, 'members'],
  ['alias', { username: 'all', members: ['all@bakery.example'] }, 'members'],
])('a bad %s is refused at its field: %j', async (kind, body, field) => {
  const reply = await owner.post(`${site.legacy}/email/${kind}`, body)
  expect(Object.keys(reply.error.fields)).toEqual([field])
})

test('a box keeps what an edit leaves out, and members are read as people paste them', async () => {
  const edit = (body: object) =>
    site.done(owner.post(`${site.legacy}/email/box`, { _action: 'edit', username: 'ann', ...body }))
  expect(await edit({ password })).toMatchObject({ email: 'ann@bakery.example', quota_bytes: 50 * 2 ** 20 })
  expect(await edit({ unlimited: true })).toMatchObject({ quota_bytes: null })
  const members = ['Ann <ANN@bakery.example>', 'ann@bakery.example', 'mailto:jo@bücher.example']
  const alias = await site.done(owner.post(`${site.legacy}/email/alias`, { username: 'all', members }))
  expect(alias.members).toEqual(['ann@bakery.example', 'jo@xn--bcher-kva.example'])
})

test('mail records join a zone’s SPF, and replace another provider’s MX only when asked', async () => {
  const zone = await ok(owner.post('/dns-zone', { domain: 'bakery.example' }))
  for (const [type, target] of [
    ['MX', '5 mx.other.example'],
    ['TXT', 'v=spf1 include:other.example -all'],
  ])
    await ok(owner.post('/api/v1/dns/record', { zone_id: zone.id, host: '@', type, target }))
  const make = (replace: boolean) => owner.post(`${site.v1}/email/dns`, { domain: 'bakery.example', replace })
  expect((await make(false)).error.code).toBe('record_conflict')
  const records = await ok(make(true))
  expect(records.map(({ status }) => status)).toEqual(Array(4).fill('present'))
  expect(records[1].target).toBe('v=spf1 ip4:127.0.0.1 include:other.example -all')
})

test('a container is charged once it has started and credited when removed, and one that cannot start costs nothing', async () => {
  const invoices = async () =>
    (await portal.rows(`select id from invoices where client_id = ${owner.user.client.id}`)).length
  const offers = await ok(owner.get('/api/v1/addon/container'))
  expect(offers.map(({ version_label }) => version_label)).toContain('7.16-latest (Elasticsearch)')
  const type_id = offers[0].id
  const add = (more = {}) => owner.post(`${site.v1}/container`, { type_id, ...more })
  const paidFor = async () => (await ok(owner.get(`${site.v1}/addon`))).find(({ id }) => id === type_id).qty
  const before = await invoices()
  expect((await add({ expected_total: '0.01' })).error.code).toBe('price_changed')

  const host = portal.demo.platform.ports.webHost({ driver: 'sandbox' })
  vi.spyOn(host, 'startContainer').mockRejectedValueOnce(new Refusal('container_failed', 'It did not start.'))
  expect((await site.outcome(add())).task.status).toBe('failed')
  expect([await ok(owner.get(`${site.v1}/container`)), await invoices(), await paidFor()]).toEqual([
    [],
    before,
    0,
  ])

  const { id } = await site.done(add())
  expect([await invoices(), await paidFor()]).toEqual([before + 1, 1])
  await site.done(owner.call('DELETE', `${site.v1}/container/${id}`))
  expect(await paidFor()).toBe(0)
})

import { expect, test } from 'vitest'
import { ok } from '#test/support/caller.ts'
import { visit } from '#test/support/hosts.ts'
import { usePortal } from '#test/support/portal.ts'
import { diffOf, testSafeHarbor } from '#test/support/safe-harbor.ts'
import { buyPlan, chargesFor } from '#test/support/shopping.ts'
import { siteOf } from '#test/support/site-owner.ts'

const portal = usePortal()

async function newSite() {
  const [owner, staff, settle] = [
    await portal.customer(),
    await portal.signIn('staff'),
    () => portal.settle(),
  ]
  const site = await siteOf(owner, (await buyPlan(owner)).site_id, settle)
  return { owner, staff, site, settle, service: `/service/${site.service_id}` }
}

testSafeHarbor(newSite)

test('enrolling is charged once and renews with the plan, and leaving is credited and lifts the blacklist', async () => {
  const { owner, site, service, settle } = await newSite()
  const path = `${service}/safe-harbor`
  const plan = () => ok(owner.get(`/api/v1${service}`))
  const { safe_harbor } = await ok(owner.get(`/api/v1/package/site/${(await plan()).package.id}`))
  expect(safe_harbor.term_fee).toBe('20.00')
  expect(await ok(owner.get(path))).toMatchObject({
    eligible: true,
    enrolled: false,
    addon: { id: safe_harbor.id },
  })
  expect((await owner.post(`${service}/blacklist`, { address: '127.0.0.2' })).status).toBe(409)
  for (const other of [`/api/v1${service}/addon`, `${site.v1}/addon`])
    expect((await owner.post(other, { addon_id: safe_harbor.id })).status).toBe(422)
  expect((await owner.post(path, { expected_total: '1.00' })).status).toBe(409)

  const replies = await Promise.all([1, 2].map(() => owner.post(path, { expected_total: '20.00' })))
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 409])
  await ok(owner.post(`${service}/blacklist`, { address: '127.0.0.2' }))
  await settle()
  const { invoice_id } = replies.find(({ status }) => status === 200)!.data
  expect(await chargesFor(owner, invoice_id)).toMatchObject([{ amount_minor: 2000 }])
  expect(await plan()).toMatchObject({ has_safe_harbor: true, billing_term: { amount: '39.00' } })

  expect((await ok(owner.get(`${path}/estimate`))).total).toBe('-20.00')
  await ok(owner.call('DELETE', path))
  await settle()
  expect(await plan()).toMatchObject({ has_safe_harbor: false, billing_term: { amount: '19.00' } })
  expect((await site.visit('/', { from: '127.0.0.2' })).status).toBe(200)
})

test('a patch is tried on a staging environment that takes no place of the plan’s', async () => {
  const { owner, staff, site, service } = await newSite()
  const body = { site_id: site.id }
  await site.put('tried.txt', 'top\nold\n')
  const diff = diffOf('tried.txt', 'old', 'new')
  const { id } = await ok(staff.post('/api/v1/staff/magento-patch', { name: 'Tried', diff }))
  await ok(owner.post(`${service}/safe-harbor`, {}))
  expect((await owner.post(`${service}/patches/${id}/try`, body)).status).toBe(409)
  const copy = await site.done(owner.post(`${service}/safe-harbor/staging`, body))
  expect((await owner.post(`${service}/safe-harbor/staging`, body)).status).toBe(409)
  expect((await ok(owner.get(`/api/v1${service}/site-allowance`))).staging.used).toBe(0)

  await site.done(owner.post(`${service}/patches/${id}/try`, body))
  expect((await visit(Number(new URL(copy.url).port), copy.domain, '/tried.txt')).body).toBe('top\nnew\n')
  expect(await ok(owner.get(`${service}/patches?sortBy=name`))).toMatchObject([
    { name: 'Tried', state: 'missing', staging: { site_id: copy.id, state: 'applied' } },
  ])
  expect((await owner.call('DELETE', `${service}/safe-harbor`)).status).toBe(409)

  const other = await newSite()
  await ok(other.owner.post(`${other.service}/safe-harbor`, {}))
  for (const path of [`patches/${id}/apply`, 'malware/scan', 'malware/1/quarantine', 'safe-harbor/staging'])
    expect((await other.owner.post(`${other.service}/${path}`, body)).status, path).toBe(404)
})

test('the daily scan mails about a new hit once', async () => {
  const { owner, site, service, settle } = await newSite()
  await ok(owner.post(`${service}/safe-harbor`, {}))
  await settle()
  await site.put('late.txt', 'a harmless marker for the demo')
  for (const days of [1, 2]) {
    const now = new Date(Date.now() + days * 25 * 3_600_000).toISOString()
    await ok(portal.visitor().post('/api/v1/sandbox/clock', { now }))
  }
  const scans = await ok((await portal.signIn(owner.user.email)).get(`${service}/malware/scan`))
  expect(scans.map(({ hit_count }) => hit_count)).toEqual([1, 1, 0])
  expect(
    (await portal.mailTo(owner.user.email)).filter(({ subject }) => subject.includes('flagged')),
  ).toHaveLength(1)
})

import { randomUUID } from 'node:crypto'
import { expect, test, vi } from 'vitest'
import { Refusal } from '#platform/ports/refusal.ts'
import { ok } from '#test/support/caller.ts'
import { makeCertificate, selfSigned, visitSecurely } from '#test/support/certificates.ts'
import { visit } from '#test/support/hosts.ts'
import { hire } from '#test/support/members.ts'
import { usePortal } from '#test/support/portal.ts'
import { buyPlan } from '#test/support/shopping.ts'
import { siteOf } from '#test/support/site-owner.ts'

const portal = usePortal()
const quickKey = { key_type: 'ecdsa-256' }

/** A new account with a site, and a zone for a domain of its own. */
async function newSite() {
  const owner = await portal.customer()
  const site = await siteOf(owner, (await buyPlan(owner)).site_id, () => portal.settle())
  const domain = `${randomUUID().slice(0, 8)}.example`
  const zone = await ok(owner.post('/dns-zone', { domain }))
  const add = (name: string, more = {}) =>
    owner.post(site.legacy, { _action: 'add-pointer-domain', domain: name, ...more })
  const read = (path: string) => portal.settle().then(() => ok(owner.get(site.v1 + path)))
  const ports = await portal.demo.platform.ports.webHost({ driver: 'sandbox' }).describe()
  async function point() {
    await ok(owner.post(`${site.legacy}/domain-dns-info`, {}))
    await portal.settle()
    await portal.wait({ seconds: 61 })
  }
  return { owner, site, domain, zone, add, read, point, ...ports }
}

test('domains are added as typed, redirect or show the site, and one becomes the primary', async () => {
  const { owner, site, domain, add, read, httpPort } = await newSite()
  await site.done(add(`HTTPS://WWW.${domain.toUpperCase()}/shop`, { with_www: true, type: 'primary' }))
  expect(await read('/domain-pointers')).toMatchObject([
    { domain: `www.${domain}`, type: 'primary' },
    { domain, type: 'redirect' },
    { domain: site.domain, type: 'alias', kind: 'temporary' },
  ])
  expect((await visit(httpPort, domain, '/a?b')).headers.location).toBe(
    `http://www.${domain}:${httpPort}/a?b`,
  )
  await site.done(owner.call('PATCH', `${site.v1}/domain-pointers/${domain}`, { type: 'alias' }))
  expect((await visit(httpPort, domain)).status).toBe(200)

  const remove = (name: string) => owner.post(site.legacy, { _action: 'remove-pointer-domain', domain: name })
  expect((await remove(`www.${domain}`)).error.code).toBe('primary_domain')
  expect((await remove(site.domain)).error.code).toBe('temporary_domain')
  expect((await remove('demo-agency.example')).status).toBe(404)
  await site.done(remove(domain))
  expect((await visit(httpPort, domain)).status).toBe(404)

  for (const name of ['demo-agency', 'www', site.domain.split('.')[0]])
    expect((await owner.post(`${site.v1}/vanity-domain`, { name })).error.code).toBe('name_taken')
  const { vanity_domain } = await site.done(owner.post(`${site.v1}/vanity-domain`, { name: 'Florist' }))
  expect((await visit(httpPort, vanity_domain)).status).toBe(200)
})

test('nobody takes a domain that another account holds, until its site is deleted', async () => {
  const [one, other] = [await newSite(), await newSite()]
  await ok(one.add('shop.held.example'))
  for (const domain of [
    'shop.held.example',
    'held.example',
    'a.shop.held.example',
    `www.${one.domain}`,
    one.site.domain,
  ]) {
    expect((await other.add(domain)).error.code, domain).toBe('domain_taken')
    expect((await other.owner.post('/dns-zone', { domain })).error.code, domain).toBe('zone_taken')
  }
  const racing = await Promise.all([
    one.add('race.example'),
    other.owner.post('/dns-zone', { domain: 'a.race.example' }),
  ])
  expect(racing.filter(({ error }) => error)).toHaveLength(1)

  await ok(one.owner.post(`${one.site.v1}/primary-domain`, { domain: 'shop.held.example' }))
  await ok(one.owner.delete(one.site.legacy))
  await portal.settle()
  await other.site.done(other.add('shop.held.example', { type: 'primary' }))
})

test('records are made on request and protected, and then the site has HTTPS unasked', async () => {
  const { owner, site, domain, zone, add, read, point, httpPort, httpsPort } = await newSite()
  await ok(
    owner.post('/api/v1/dns/record', { zone_id: zone.id, type: 'A', host: 'www', target: '192.0.2.9' }),
  )
  await site.done(add(domain, { with_www: true, type: 'primary' }))
  await site.done(add('not-live.example'))
  const verdicts = Object.fromEntries(
    (await read('/domain-check')).map((check) => [check.domain, check.verdict]),
  )
  expect(verdicts).toEqual({
    [domain]: 'no_record',
    [`www.${domain}`]: 'elsewhere',
    'not-live.example': 'not_registered',
  })
  expect((await owner.post(`${site.legacy}/domain-dns-info`, {})).error.code).toBe('record_conflict')
  await ok(owner.post(`${site.legacy}/domain-dns-info`, { domain: `www.${domain}`, replace: true }))
  await point()

  const records = await ok(owner.get(`/api/v1/dns/zone/${zone.id}/record?filter[type]=A`))
  expect(records.map(({ restrictions }) => restrictions)).toEqual([['site'], ['site']])
  expect((await read('/letsencrypt')).domains).toContainEqual({
    domain: 'not-live.example',
    is_live: false,
    on_certificate: false,
  })
  expect((await read('/ssl-cert')).certificate).toMatchObject({
    status: 'INSTALLED',
    alt_names: [domain, `www.${domain}`],
  })
  expect((await read('')).url).toBe(`https://${domain}:${httpsPort}`)
  expect((await visit(httpPort, domain)).headers.location).toBe(`https://${domain}:${httpsPort}/`)
  expect((await visit(httpPort, 'not-live.example')).status).toBe(200)
})

test('a restore and a copy rewrite links to the scheme of the site that they go into', async () => {
  const { owner, site, domain, add, httpPort, httpsPort } = await newSite()
  await site.done(add(domain, { type: 'primary' }))
  const plain = await site.done(owner.post(`${site.legacy}/backup`))
  await site.done(owner.post(`${site.v1}/ssl-cert`, await selfSigned(domain)))
  const restore = vi.spyOn(portal.demo.platform.ports.webHost({ driver: 'sandbox' }), 'restoreBackup')
  const rewritten = () => restore.mock.lastCall![1].addresses
  const secure = `${domain}:${httpsPort}`
  await site.done(owner.post(`${site.v1}/restore`, { backup_id: plain.id }))
  expect(rewritten()).toContainEqual({ from: `${domain}:${httpPort}`, to: secure, scheme: 'https' })

  const [{ id: package_id }] = await ok(owner.get('/api/v1/package/staging-site'))
  const copy = await site.done(owner.post('/cloud-account', { ref_cloud_account_id: site.id, package_id }))
  expect(rewritten()).toContainEqual({ from: secure, to: `${copy.domain}:${httpPort}`, scheme: 'http' })
})

test('a failure waits longer each time, and a silent name server drops no name', async () => {
  const { owner, site, domain, add, read, point } = await newSite()
  const { authorities, dns } = portal.demo.platform.ports
  const issue = vi
    .spyOn(authorities.free!, 'issue')
    .mockRejectedValue(new Refusal('authority_refused', 'Too many'))
  await ok(add(domain, { with_www: true }))
  await point()
  const tries = [issue.mock.calls.length]
  for (let hour = 0; hour < 3; hour++)
    await portal.wait({ hours: 1 }).then(() => tries.push(issue.mock.calls.length))
  expect(tries).toEqual([1, 2, 2, 3])
  expect((await read('/letsencrypt')).error).toBe('Too many')

  issue.mockRestore()
  await site.done(owner.post(`${site.v1}/letsencrypt`, {}))
  expect(await read('/letsencrypt')).toMatchObject({ error: null, next_try_at: null })
  const { lookUp } = dns.resolver
  vi.spyOn(dns.resolver, 'lookUp').mockImplementation(async (name, type) =>
    name === `www.${domain}` ? null : lookUp(name, type),
  )
  await ok(add(`shop.${domain}`))
  await point()
  expect((await read('/letsencrypt')).error).toContain(`www.${domain} did not answer`)
  expect((await read('/ssl-cert')).certificate.alt_names).toEqual([domain, `www.${domain}`])
})

test('a request made here is completed by its certificate, which is installed, expires and is deleted', async () => {
  const { owner, site, domain, add, read, httpsPort } = await newSite()
  const request = await ok(owner.post('/ssl-cert/get-csr-details', { domain: `*.${domain}`, ...quickKey }))
  expect(await ok(owner.post('/ssl-cert/decode-csr', { csr: request.csr }))).toMatchObject({
    is_wildcard: true,
  })
  const issuer = await makeCertificate('Outside authority')
  const { crt } = await makeCertificate(domain, {
    issuer,
    csr: request.csr,
    names: request.alt_names,
    days: 10,
  })
  const path = `/ssl-cert/${request.id}`
  expect(await ok(owner.post('/ssl-cert', { crt }))).toMatchObject({
    id: request.id,
    status: 'NOT_INSTALLED',
  })

  const install = () => owner.post(site.legacy, { _action: 'install-ssl', ssl_cert_id: request.id })
  expect((await install()).error.message).toContain('this site has no such domain')
  await ok(add(`shop.${domain}`))
  await site.done(install())
  expect((await visitSecurely(httpsPort, `shop.${domain}`, issuer.crt)).status).toBe(200)
  expect((await ok(owner.get(path))).status).toBe('INSTALLED')
  expect((await owner.delete(path)).error.code).toBe('certificate_in_use')
  const stranger = await newSite()
  expect(
    (await stranger.owner.post(`${stranger.site.v1}/ssl-cert`, { ssl_cert_id: request.id })).error.message,
  ).toContain('no such')

  await portal.db
    .updateTable('certificates')
    .set({ valid_to: portal.demo.clock.now() })
    .where('id', '=', request.id)
    .execute()
  expect((await read('/ssl-cert')).certificate).toMatchObject({ status: 'EXPIRED', installed: true })
  await site.done(owner.delete(`${site.v1}/ssl-cert`))
  expect((await install()).error.message).toContain('expired on')
  await ok(owner.delete(path))
  expect(await ok(owner.get('/ssl-cert'))).toEqual([])
})

test('reading a private key needs write permission, and is audited', async () => {
  const { owner, site } = await newSite()
  const pem = await selfSigned('keys.example')
  const { id } = await ok(owner.post('/ssl-cert', pem))
  const path = `/ssl-cert/${id}`
  const reader = await hire(portal, owner, { user_resources: { services: 1 } })
  const limited = await hire(portal, owner, { user_resources: { services: 3 }, site_ids: [site.id] })
  expect((await reader.get(`${path}?fields=crt,chain_crts`)).data).toMatchObject({ crt: pem.crt })
  expect((await owner.get(path)).text + (await owner.get('/ssl-cert')).text).not.toContain('PRIVATE')
  for (const [caller, status] of [
    [reader, 403],
    [limited, 404],
  ] as const) {
    expect((await caller.get(`${path}?fields=crt,key`)).status).toBe(status)
    expect((await caller.post(path, { _action: 'read-key' })).status).toBe(status)
  }
  expect((await ok(owner.get(`${path}?fields[]=key`))).key).toBe(pem.key)
  expect((await ok(owner.post(path, { _action: 'read-key' }))).key).toBe(pem.key)
  const entries = await portal.rows(`select user_id from audit_log where action = 'certificates.read-key'`)
  expect(entries).toEqual([{ user_id: owner.user.id }, { user_id: owner.user.id }])
  expect(JSON.stringify([portal.logs, await portal.rows('select * from certificates')])).not.toContain(
    'PRIVATE',
  )
})

test('a limited team does not get a shared key by importing another certificate for it', async () => {
  const { owner, site, domain, add } = await newSite()
  await ok(add(domain))
  const { csr } = await ok(owner.post('/ssl-cert/get-csr-details', { domain, ...quickKey }))
  const issuer = await makeCertificate('Any authority')
  const sign = async () => (await makeCertificate(domain, { issuer, csr, names: [domain] })).crt
  const { id } = await ok(owner.post('/ssl-cert', { crt: await sign() }))
  await site.done(owner.post(`${site.v1}/ssl-cert`, { ssl_cert_id: id }))
  const limited = await hire(portal, owner, { user_resources: { services: 3 }, site_ids: [site.id] })
  const { error } = await limited.post(`${site.v1}/ssl-cert`, { crt: await sign() })
  expect(error.fields.key).toContain('Enter the private key')
})

test('an order is charged only if its names can be proved, and refunded if the authority refuses', async () => {
  const { owner, domain } = await newSite()
  const [standard] = await ok(owner.get('/package?type=ssl'))
  async function order(name: string) {
    const { id } = await ok(owner.post('/ssl-cert/get-csr-details', { domain: name, ...quickKey }))
    await portal.settle()
    const reply = await owner.post(`/ssl-cert/${id}`, { _action: 'order', package_id: standard.id })
    await portal.settle()
    const placed = reply.data && (await ok(owner.get(`/api/v1/order/${reply.data.order_id}`)))
    return { id, reply, placed, certificate: await ok(owner.get(`/ssl-cert/${id}`)) }
  }
  expect((await order('demo-agency.example')).reply.error.code).toBe('cannot_order')
  const wild = await order(`*.${domain}`)
  expect(wild.reply.error.message).toContain('covers no wildcard')
  const details = await ok(
    owner.post(`/ssl-cert/${wild.id}`, { _action: 'get-csr-details', package_id: standard.id }),
  )
  expect(details.obstacles).toEqual(['Standard SSL covers no wildcard.'])
  expect(await order(`refused.${domain}`)).toMatchObject({
    placed: { status: 'failed', invoice: { status: 'refunded' } },
    certificate: { is_issued: false, service: null },
  })
  const { id, placed, certificate } = await order(domain)
  expect(placed).toMatchObject({ status: 'completed', invoice: { status: 'paid' } })
  expect(certificate).toMatchObject({ is_issued: true, service: { status: 'active' } })
  await ok(owner.delete(`/ssl-cert/${id}`))
  expect((await ok(owner.get(`/api/v1/service/${placed.service_id}`))).status).toBe('cancelled')
})

test('after two months a non-ASCII alias is still on the renewed certificate, and an imported one is announced once', async () => {
  const { owner, site, domain, add, point } = await newSite()
  await ok(add(domain))
  await ok(add(`Bücher.${domain}`))
  await point()
  const other = await newSite()
  await ok(other.add(other.domain))
  await ok(other.owner.post(`${other.site.v1}/ssl-cert`, await selfSigned(other.domain, 70)))
  const issued = () =>
    portal.rows(
      `select alt_names, crt from certificates where site_id = ${site.id} or service_id is not null order by id`,
    )
  const before = await issued()
  await portal.wait({ days: 61 })
  await portal.wait({ days: 1 })
  const after = await issued()
  expect(after.at(-1)!.alt_names).toEqual([domain, `xn--bcher-kva.${domain}`])
  expect(after.map(({ crt }, index) => crt === before[index].crt)).toEqual([false, false])
  const warnings = async ({ user }) =>
    (await portal.mailTo(user.email)).filter(({ subject }) => subject.includes('certificate'))
  expect([await warnings(owner), await warnings(other.owner)].map(({ length }) => length)).toEqual([0, 1])
})

import { randomBytes } from 'node:crypto'
import { expect, test, vi } from 'vitest'
import { ok } from '#test/support/caller.ts'
import { usePortal } from '#test/support/portal.ts'

const portal = usePortal()

async function newZone(who = 'new') {
  const caller = await portal.signIn(who)
  const zone = await ok(caller.post('/dns-zone', { domain: `z${randomBytes(4).toString('hex')}.example` }))
  const path = `/api/v1/dns/zone/${zone.id}`
  const records = (query = '') => ok(caller.get(`${path}/record?${query}`))
  return {
    ...zone,
    caller,
    path,
    records,
    add: (type, host, target, more = {}) =>
      caller.post('/api/v1/dns/record', { zone_id: zone.id, type, host, target, ...more }),
    values: async (type) => (await records(`filter[type]=${type}`)).map(({ target }) => target),
  }
}

async function served(name: string) {
  await portal.settle()
  return portal.demo.platform.ports.dns.resolver.lookUp(name, 'A')
}

test('a record is published, changed and deleted, and goes with its zone', async () => {
  const zone = await newZone()
  const record = await ok(zone.add('a', 'www', '192.0.2.1', { ttl: '600' }))
  expect(record).toMatchObject({ host: `www.${zone.domain}`, type: 'A', ttl: 600, restrictions: [] })
  expect(
    await ok(zone.caller.post(`/api/v1/dns/record/${record.id}`, { target: '192.0.2.2' })),
  ).toMatchObject({ id: record.id, ttl: 600 })
  expect(await served(record.host)).toEqual(['192.0.2.2'])
  expect(await ok(zone.caller.get(zone.path))).toMatchObject({ status: 'active', record_count: 3 })
  expect((await ok(zone.caller.get(`/dns-zone/authoritative?domain=${zone.domain}`))).authoritative).toBe(
    true,
  )

  await ok(zone.add('A', '@', '192.0.2.3'))
  await ok(zone.caller.delete(`/api/v1/dns/record/${record.id}`))
  expect(await served(record.host)).toEqual([])
  await ok(zone.caller.delete(`/dns-zone/${zone.id}`))
  expect(await served(zone.domain)).toEqual([])
})

test("nobody takes a zone at, above or below another account's, nor the provider's names", async () => {
  const [one, other] = [await portal.signIn('new'), await portal.signIn('partner')]
  expect(await ok(one.post('/dns-zone', { domain: 'https://Shop.Bücher.example/' }))).toMatchObject({
    domain: 'shop.xn--bcher-kva.example',
    identity: 'shop.bücher.example',
  })
  for (const domain of [
    'SHOP.bücher.example.',
    'bücher.example',
    'a.shop.bücher.example',
    'lanternwave.example',
    'x.sandbox-dns.example',
    'a.sites.localhost',
  ]) {
    expect((await other.post('/dns-zone', { domain })).error, domain).toMatchObject({
      code: 'zone_taken',
      message: expect.stringMatching(/^domain: /),
    })
  }
  expect((await other.post('/dns-zone', { domain: 'co.uk' })).status).toBe(422)
  const race = await Promise.all([
    one.post('/dns-zone', { domain: 'race.example' }),
    other.post('/dns-zone', { domain: 'a.race.example' }),
  ])
  expect(race.map((reply) => reply.status).sort()).toEqual([201, 409])
  expect(
    (await other.post('/api/v1/dns/record', { zone_id: 1, type: 'A', target: '192.0.2.1' })).status,
  ).toBe(404)
})

test('the zone is checked as a whole, also against a change made at the same moment', async () => {
  const zone = await newZone()
  const race = await Promise.all([zone.add('A', 'www', '192.0.2.1'), zone.add('CNAME', 'www', '@')])
  expect(race.map((reply) => reply.status).sort()).toEqual([201, 422])
  await ok(zone.add('A', '@', '192.0.2.1'))
  await ok(zone.add('NS', 'child', 'ns.example.net'))
  for (const [type, host, target, reason] of [
    ['CNAME', '@', 'a.example.net', 'Use ALIAS'],
    ['A', '@', '192.0.2.1', 'already'],
    ['ALIAS', '@', 'a.example.net', 'ALIAS record and an A'],
    ['CNAME', 'loop', 'loop', 'at itself'],
    ['TXT', 'a.child', 'hidden', 'delegated'],
    ['NS', 'other', 'ns.other.' + zone.domain, 'needs an A or AAAA'],
  ]) {
    expect((await zone.add(type, host, target)).error.message).toContain(reason)
  }
})

test('the records of one name and type share a TTL', async () => {
  const zone = await newZone()
  await ok(zone.add('A', '@', '192.0.2.1', { ttl: 60 }))
  expect((await ok(zone.add('A', '@', '192.0.2.2'))).ttl).toBe(60)
  await ok(zone.add('A', '@', '192.0.2.3', { ttl: 120 }))
  expect((await zone.records('filter[type]=A')).map(({ ttl }) => ttl)).toEqual([120, 120, 120])
})

test('a protected record needs _force, which never allows an invalid zone', async () => {
  const zone = await newZone('owner')
  const [site] = await ok(zone.caller.get('/api/v1/site'))
  await ok(zone.caller.post(`/api/v1/site/${site.id}/domain-pointers`, { domain: zone.domain }))
  const record = await ok(zone.add('A', '@', site.ip))
  const path = `/api/v1/dns/record/${record.id}`
  expect(record.restrictions).toEqual(['site'])
  for (const reply of [
    await zone.caller.post(path, { target: '192.0.2.9' }),
    await zone.caller.delete(path),
    await zone.caller.delete(`/dns-zone/${zone.id}`),
  ]) {
    expect(reply.error.code).toBe('protected_record')
  }
  await ok(zone.caller.post(path, { ttl: 60 }))
  await ok(zone.caller.post(path, { target: '192.0.2.9', _force: true }))

  const [first, last] = await zone.records('filter[type]=NS')
  await ok(zone.caller.delete(`/api/v1/dns/record/${first.id}?_force=1`))
  expect(
    (await zone.caller.delete(`/api/v1/dns/record/${last.id}`, { _force: true })).error.message,
  ).toContain('at least one NS')
})

test('a mail provider replaces the MX records and joins the SPF record, and can be undone', async () => {
  const zone = await newZone()
  await ok(zone.add('MX', '@', 'old.example.net', { preference: 5 }))
  await ok(zone.add('TXT', '@', 'v=spf1 ip4:192.0.2.1 -all'))
  await ok(zone.caller.post(`/dns-zone/${zone.id}`, { provider: 'google' }))
  expect([await zone.values('MX'), await zone.values('TXT')]).toEqual([
    ['1 smtp.google.com'],
    ['v=spf1 include:_spf.google.com ip4:192.0.2.1 -all'],
  ])

  const [latest, earlier] = await ok(zone.caller.get(`${zone.path}/change`))
  expect(latest).toMatchObject({
    kind: 'mail-provider',
    added_count: 2,
    removed_count: 2,
    user: 'Demo Newcomer',
  })
  expect((await zone.caller.post(`/api/v1/dns/change/${earlier.id}/undo`)).error.code).toBe('changed_since')
  await ok(zone.caller.post(`/api/v1/dns/change/${latest.id}/undo`))
  expect([await zone.values('MX'), await zone.values('TXT')]).toEqual([
    ['5 old.example.net'],
    ['v=spf1 ip4:192.0.2.1 -all'],
  ])
})

test('an import shows its changes first, keeps our name servers, and drops no line unasked', async () => {
  const zone = await newZone()
  await ok(zone.add('A', 'old', '192.0.2.1'))
  const file = { text: '@ NS ns.previous.example.\nnew A 192.0.2.2\nkey SSHFP 1 1 ab', mode: 'replace' }
  const preview = await ok(zone.caller.post(`${zone.path}/import/preview`, file))
  expect(preview).toMatchObject({
    added_count: 1,
    removed: [{ target: '192.0.2.1' }],
    needs_force: false,
    remarks: [
      { line: 3, unsupported: true },
      { line: 1, unsupported: false },
    ],
  })

  const send = (more) => zone.caller.post(`${zone.path}/import`, { ...file, ...more })
  expect((await send({})).error.message).toContain('Line 3: Records of type SSHFP')
  expect((await send({ skip_unsupported: true, serial: preview.serial - 1 })).error.code).toBe('zone_changed')
  expect((await send({ text: '; nothing' })).error.message).toContain('no records')
  expect(await zone.values('A')).toEqual(['192.0.2.1'])
  await ok(send({ skip_unsupported: true, serial: preview.serial }))
  expect([await zone.values('A'), (await zone.values('NS')).length]).toEqual([['192.0.2.2'], 2])
})

test('an export imports to the same zone', async () => {
  const owner = await portal.signIn('owner')
  await ok(
    owner.post('/api/v1/dns/record', { zone_id: 1, type: 'ALIAS', host: 'app', target: 'a.example.net' }),
  )
  const { text } = await owner.get('/api/v1/dns/zone/1/export')
  const preview = await ok(owner.post('/api/v1/dns/zone/1/import/preview', { text, mode: 'replace' }))
  expect(preview).toMatchObject({ added_count: 0, removed_count: 0, unsupported_count: 0 })
})

test('a change waits for a name server that is away, and drift is repaired', async () => {
  const zone = await newZone()
  const { server } = portal.demo.platform.ports.dns
  const away = vi.spyOn(server, 'publishZone').mockRejectedValue(new Error('No answer'))
  await ok(zone.add('A', '@', '192.0.2.1'))
  await portal.settle()
  expect((await ok(zone.caller.get(zone.path))).status).toBe('pending')
  away.mockRestore()
  await portal.wait({ seconds: 10 })
  expect(await served(zone.domain)).toEqual(['192.0.2.1'])

  await server.removeZone(zone.domain)
  await portal.wait({ hours: 7 })
  expect(await served(zone.domain)).toEqual(['192.0.2.1'])
  expect(await portal.rows(`select 1 from audit_log where action = 'dns.repaired'`)).toHaveLength(1)
})

test("reverse records are set only for the account's own addresses, and share their zone", async () => {
  const publish = vi.spyOn(portal.demo.platform.ports.dns.server, 'publishZone')
  const pointers = async () => {
    await portal.settle()
    return publish.mock
      .lastCall![0].sets.filter(({ type }) => type === 'PTR')
      .map(({ name, values }) => `${name} ${values}`)
  }
  const [staff, customer] = [await portal.signIn('staff'), await portal.signIn('new')]
  expect((await customer.post('/dns-reverse', { ip: '192.0.2.20', target: 'a.example' })).status).toBe(422)

  const assign = (ip) =>
    ok(staff.post('/api/v1/staff/ip-address', { client_id: customer.user.client.id, ip }))
  const [four, six] = [await assign('192.0.2.21'), await assign('2001:DB8:1:0::a')]
  await ok(customer.post('/dns-reverse', { ip: '192.0.2.21', target: 'Mail.A.example.' }))
  expect(await pointers()).toEqual([
    '20.2.0.192.in-addr.arpa voice.demo-agency.example.',
    '21.2.0.192.in-addr.arpa mail.a.example.',
  ])
  expect(await ok(customer.get('/dns-reverse/0'))).toMatchObject([{ id: four.id, type: 'PTR' }])
  expect(await ok(customer.get('/dns-reverse/new'))).toMatchObject([{ ip: '2001:db8:1::a' }])

  await ok(customer.patch(`/dns-reverse/${six.id}`, { target: 'b.example' }))
  expect(await pointers()).toEqual([`a${'.0'.repeat(19)}.1.0.0.0.8.b.d.0.1.0.0.2.ip6.arpa b.example.`])
  await ok(staff.delete(`/api/v1/staff/ip-address/${four.id}`))
  expect(await pointers()).toHaveLength(1)
})

import { sql } from 'kysely'
import { expect, test } from 'vitest'
import { publish } from '#platform/live.ts'
import { presentTask } from '#platform/tasks/task-row.ts'
import { notifyClient } from '#features/notifications/server/index.ts'
import { systemWork } from '#platform/work.ts'
import { ok } from '#test/support/caller.ts'
import { follow } from '#test/support/event-stream.ts'
import {
  enrolAuthenticator,
  freshEmail,
  hire,
  lastLink,
  makeTeam,
  newUser,
  withToken,
} from '#test/support/members.ts'
import { usePortal } from '#test/support/portal.ts'

const portal = usePortal()
const customer = () => portal.customer({ card: null })
const asSystem = (action) => systemWork(portal.demo.platform, 'test')(action)
const reader = { user_resources: { services: 1 } }

test('the role form takes names, indexes, levels and delete flags', async () => {
  const owner = await customer()
  const team = await makeTeam(owner, {
    user_resources: { 4: '1', dns: 2, services: 2, orders: 3 },
    user_resources_delete: { dns: true },
  })
  expect(team.resources).toMatchObject({ tickets: 1, dns: 7, services: 3, orders: 7, invoices: 0 })
  expect(Object.keys(team.resources)).toHaveLength(18)
  for (const user_resources of [{ nothing: 1 }, { dns: 4 }, { dns: ['read', 'own'] }]) {
    expect((await owner.post('/user-role', { name: 'x', user_resources })).error.message).toContain(
      'Invalid permissions',
    )
  }
  expect((await owner.post('/user-role', { name: 'x'.repeat(26) })).status).toBe(422)
})

test('an invitation works once, and not after it is resent, revoked or a week old', async () => {
  const owner = await customer()
  const roles = [(await makeTeam(owner, reader)).id]
  const email = freshEmail()
  const invite = () => ok(owner.post('/user', { email: ` ${email.toUpperCase()} `, roles }))
  const { id } = await invite()
  const join = async (link) =>
    (await portal.visitor().post(`/user/${id}`, { _action: 'join', ...link, ...newUser })).status
  const first = await lastLink(portal, email)
  await ok(owner.post(`/user/${id}`, { _action: 'send-invitation' }))
  expect(await join(first)).toBe(422)
  expect((await owner.delete(`/user-role/${roles[0]}`)).status).toBe(409)
  await ok(owner.delete(`/user/${id}`))
  expect(await join(await lastLink(portal, email))).toBe(422)

  await invite()
  await portal.wait({ days: 7, seconds: 1 })
  expect(await join(await lastLink(portal, email))).toBe(422)
  const again = await portal.signIn(owner.user.email)
  await ok(again.post(`/user/${id}`, { _action: 'send-invitation' }))
  const link = await lastLink(portal, email)
  expect((await Promise.all([join(link), join(link)])).sort()).toEqual([200, 422])
  expect((await ok(again.get('/user'))).at(-1)).toMatchObject({
    first_name: 'Тест',
    last_name: '会員',
    status: 'active',
  })
})

test('an existing user joins, switches, picks a default, and keeps their own account when removed', async () => {
  const [owner, guest] = [await customer(), await customer()]
  const client_id = owner.user.client.id
  const { id, first_name } = await ok(
    owner.post('/user', { email: guest.user.email, roles: [(await makeTeam(owner, reader)).id] }),
  )
  expect(first_name).toBe('')
  expect((await guest.post('/client/switch', { client_id })).status).toBe(404)
  const link = await lastLink(portal, guest.user.email)
  const joined = await portal
    .visitor()
    .post(`/user/${id}`, { _action: 'join', ...link, password: 'somebody else’s choice' })
  expect([joined.status, joined.headers.authorization]).toEqual([200, undefined])

  await ok(guest.post(`/user/${id}`, { _action: 'set-default-client', client_id }))
  const there = await portal.signIn(guest.user.email)
  expect(there.user.client.id).toBe(client_id)
  expect((await there.get('/api/v1/invoice')).status).toBe(403)
  await ok(there.post('/client/switch', { client_id: guest.user.client.id }))
  await ok(there.get('/api/v1/invoice'))
  await ok(owner.delete(`/user/${id}`))
  expect((await portal.signIn(guest.user.email)).user.client.id).toBe(guest.user.client.id)
})

test("signing up under somebody's address does not win their invitation", async () => {
  const owner = await customer()
  const email = freshEmail()
  const { id } = await ok(owner.post('/user', { email, roles: [(await makeTeam(owner, reader)).id] }))
  const link = await lastLink(portal, email)
  const squatter = await portal.customer({ verified: false, card: null, details: { email } })
  expect(
    (await portal.visitor().post(`/user/${id}`, { _action: 'join', ...link })).error.fields,
  ).toHaveProperty('password')
  await ok(portal.visitor().post(`/user/${id}`, { _action: 'join', ...link, ...newUser }))
  expect((await squatter.get('/api/v1/user/self')).status).toBe(401)
})

test('a reduced role and a removal reach requests, tokens and open streams at once', async () => {
  const owner = await customer()
  const member = await hire(portal, owner, { user_resources: { services: 1, invoices: 1 } })
  const script = await withToken(portal, member)
  const stream = await follow(portal.demo.server, member)
  await ok(owner.patch(`/user-role/${member.team.id}`, reader))
  for (const caller of [member, script]) expect((await caller.get('/api/v1/invoice')).status).toBe(403)
  await asSystem(async (work) => {
    for (const feature of ['invoices', 'services'] as const)
      await publish(work, owner.user.client.id, feature, { topic: 'changed', feature })
  })
  await expect.poll(() => stream.events).toContainEqual({ topic: 'changed', feature: 'services' })
  expect(stream.events).not.toContainEqual({ topic: 'changed', feature: 'invoices' })

  await ok(owner.delete(`/user/${member.id}`))
  for (const caller of [member, script]) expect((await caller.get('/api/v1/site')).status).toBe(401)
  await expect.poll(() => stream.ended).toBe(true)
})

test('nobody grants more than they hold, or touches those who hold more', async () => {
  const owner = await customer()
  const boss = await hire(portal, owner, { is_superuser: true })
  const manager = await hire(portal, owner, { user_resources: { users: 3, 'user-roles': 3, services: 1 } })
  const tries = [
    await manager.post('/user-role', { name: 'x', user_resources: { services: 2 } }),
    await manager.patch(`/user-role/${manager.team.id}`, { is_superuser: true }),
    await manager.patch(`/user-role/${boss.team.id}`, { is_superuser: false }),
    await manager.patch(`/user/${manager.id}`, { roles: [boss.team.id] }),
    await manager.patch(`/user/${boss.id}`, { roles: [manager.team.id] }),
    await manager.patch(`/user/${boss.id}`, { email: freshEmail() }),
    await manager.post('/user', { email: freshEmail(), roles: [boss.team.id] }),
    await manager.delete(`/user/${boss.id}`),
    await boss.post('/api/v1/client/transfer-ownership', { user_id: boss.id }),
  ]
  expect(tries.map(({ status }) => status)).toEqual(tries.map(() => 403))
  expect((await boss.delete(`/user/${owner.user.id}`)).status).toBe(409)
  expect((await (await customer()).patch(`/user/${boss.id}`, { roles: [] })).status).toBe(404)

  const email = freshEmail()
  const { id } = await ok(manager.post('/user', { email, roles: [manager.team.id] }))
  await ok(boss.delete(`/user/${manager.id}`))
  const link = await lastLink(portal, email)
  expect((await portal.visitor().post(`/user/${id}`, { _action: 'join', ...link, ...newUser })).status).toBe(
    422,
  )
})

test('after a transfer the former owner is a superuser, who can leave', async () => {
  const owner = await customer()
  const heir = await hire(portal, owner, reader)
  const leave = () => owner.post('/api/v1/client/leave', { client_id: owner.user.client.id })
  expect((await leave()).status).toBe(409)
  await ok(owner.post('/api/v1/client/transfer-ownership', { user_id: heir.id }))
  expect((await ok(owner.get('/user'))).map((member) => member.owner)).toEqual([false, true])
  await ok(leave())
  expect(await ok(heir.get('/user'))).toHaveLength(1)
})

test('mail goes to the owner and to the teams that chose it', async () => {
  const owner = await customer()
  const asked = await hire(portal, owner, {
    user_resources: { invoices: 1 },
    notifications: { invoices: true },
  })
  const silent = await hire(portal, owner, { is_superuser: true })
  const barred = await hire(portal, owner, { ...reader, notifications: ['invoices'] })
  const audience = { clientId: owner.user.client.id, brandId: 1, about: 'invoices' } as const
  await asSystem((work) => notifyClient(work, audience, () => ({ subject: 'Probe', text: '' })))
  const got = async (email) =>
    (await portal.mailTo(email)).filter(({ subject }) => subject === 'Probe').length
  expect(await Promise.all([owner.user, asked, silent, barred].map(({ email }) => got(email)))).toEqual([
    1, 1, 0, 0,
  ])
})

test('the two-factor rule closes the account to a member and their tokens until they enrol', async () => {
  const owner = await customer()
  const member = await hire(portal, owner, reader)
  const script = await withToken(portal, member)
  const demand = () => owner.put('/api/v1/client/two-factor-rule', { required: true })
  expect((await demand()).status).toBe(409)
  await enrolAuthenticator(portal, owner)
  await ok(demand())
  for (const { endpoint } of portal.demo.routes) {
    if (
      !['member', 'permission'].includes(endpoint.access.kind) ||
      endpoint.method !== 'GET' ||
      endpoint.params
    )
      continue
    expect((await script.get(endpoint.path)).status, endpoint.name).toBe(403)
  }
  expect((await member.get('/client/self')).error.code).toBe('two_factor_required')
  await enrolAuthenticator(portal, member)
  await ok(script.get('/api/v1/site'))
})

test('a team limited to a site reaches no other: in calls, search, tasks and live events', async () => {
  const owner = await portal.signIn('owner')
  const [mine, other] = await ok(owner.get('/api/v1/site'))
  const limited = { user_resources: { services: 3 }, site_ids: [mine.id] }
  expect(
    (await owner.post('/user-role', { name: 'x', ...limited, user_resources: { users: 1 } })).status,
  ).toBe(422)
  const member = await hire(portal, owner, limited, { user_resources: { invoices: 1 } })
  for (const caller of [member, await withToken(portal, member)]) {
    expect((await ok(caller.get('/api/v1/site'))).map(({ id }) => id)).toEqual([mine.id])
    expect((await caller.get(`/api/v1/site/${other.id}`)).status).toBe(404)
  }
  expect(await ok(member.get('/api/v1/service'))).toHaveLength(1)
  expect(await ok(member.get(`/api/v1/search?q=${other.temp_domain}`))).toEqual([])
  expect((await ok(member.get('/api/v1/task'))).map((task) => task.site_id)).not.toContain(other.id)
  const [invoice] = await ok(owner.get('/api/v1/invoice'))
  expect(await ok(member.get(`/invoice/${invoice.id}`))).toEqual(
    await ok(owner.get(`/invoice/${invoice.id}`)),
  )

  const stream = await follow(portal.demo.server, member)
  const row = await portal.db.selectFrom('tasks').selectAll().executeTakeFirstOrThrow()
  await asSystem(async (work) => {
    for (const site_id of [other.id, mine.id]) {
      await publish(work, owner.user.client.id, 'services', {
        topic: 'task',
        task: presentTask({ ...row, site_id }),
      })
    }
  })
  await expect.poll(() => stream.events.flatMap((event) => event.task?.site_id ?? [])).toEqual([mine.id])
})

test("a team limited to a site reads no server's password, and no secret or mail of another service's ticket", async () => {
  const owner = await portal.signIn('owner')
  const [site] = await ok(owner.get('/api/v1/site'))
  const { id: service_id } = (await ok(owner.get('/api/v1/ticket/options'))).service.find(
    ({ id }) => id !== site.service_id,
  )
  const ticket = await ok(owner.post('/api/v1/ticket', { subject: 'Help', comment: 'It broke', service_id }))
  const shared = await ok(owner.post(`/api/v1/ticket/${ticket.id}/datashare`, { data: 'hunter2' }))
  const roots = await portal.rows(
    `select id from datashares where type = 'server' and client_id = ${owner.user.client.id}`,
  )
  expect(roots).not.toEqual([])
  const member = await hire(portal, owner, {
    user_resources: { services: 3, tickets: 3 },
    site_ids: [site.id],
  })
  for (const { id } of [shared, ...roots])
    expect((await member.post(`/datashare/${id}`, { _action: 'retrieve' })).status).toBe(404)

  // As if they had opened it before they were limited.
  await portal.rows(`update tickets set contact_id = ${member.id} where id = ${ticket.id}`)
  await ok(owner.post(`/api/v1/ticket/${ticket.id}/comment`, { comment: 'Private matter' }))
  expect(JSON.stringify(await portal.mailTo(member.email))).not.toContain('Private matter')
})

test('every table with a site is limited, and so is one that a later migration adds', async () => {
  const { user } = await portal.signIn('owner')
  const [{ id: siteId }] = await portal.rows(
    `select id from sites where client_id = ${user.client.id} limit 1`,
  )
  const undone = portal.db.transaction().execute(async (db) => {
    const run = async (query: string) => (await sql.raw<Record<string, unknown>>(query).execute(db)).rows
    const tables =
      await run(`select relname::text as name from pg_class c join pg_attribute on attrelid = c.oid
      where attname = 'site_id' and relkind = 'r' and has_column_privilege('porthole_tenant', c.oid, attnum, 'select')`)
    await run(`create table later (id integer primary key, client_id integer, site_id integer);
      create table later_parts (client_id integer, later_id integer not null references later);
      call guard_by_client('later'); call guard_by_client('later_parts'); call limit_tables_to_sites();
      insert into later select id, client_id, id from sites; insert into later_parts select client_id, id from later;
      set local porthole.client_id = '${user.client.id}'; set local porthole.site_ids = '{${siteId}}';
      set local role porthole_tenant`)
    expect(tables.length).toBeGreaterThan(3)
    for (const { name } of [...tables, { name: 'later' }]) {
      expect(await run(`select site_id from ${name} where site_id <> ${siteId}`), String(name)).toEqual([])
    }
    expect(await run('select later_id from later_parts')).toEqual([{ later_id: siteId }])
    await run(`insert into later values (0, ${user.client.id}, 0)`)
  })
  await expect(undone).rejects.toThrow(/chosen_sites/)
})

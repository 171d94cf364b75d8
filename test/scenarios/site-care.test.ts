import { text } from 'node:stream/consumers'
import { expect, test, vi } from 'vitest'
import { Refusal } from '#platform/ports/refusal.ts'
import { ok } from '#test/support/caller.ts'
import { usePortal } from '#test/support/portal.ts'
import { buyPlan } from '#test/support/shopping.ts'
import { siteOf } from '#test/support/site-owner.ts'

const portal = usePortal()
const host = () => portal.demo.platform.ports.webHost({ driver: 'sandbox' })

async function newSite() {
  const owner = await portal.customer()
  const site = await siteOf(owner, (await buyPlan(owner, { label: 'mwp.medium' })).site_id, () =>
    portal.settle(),
  )
  const runs = () => ok(owner.get(`${site.v1}/upgrade-group`))
  return {
    owner,
    site,
    runs,
    start: (...keys: string[]) => owner.post(`${site.v1}/upgrade-group`, keys.length ? { keys } : {}),
    configure: (body: object) => owner.call('PATCH', `${site.v1}/update-settings`, body),
    outcomes: async () =>
      Object.fromEntries((await runs())[0].items.map(({ slug, status }) => [slug, status])),
    version: async (slug: string) =>
      (await ok(owner.get(`${site.v1}/update`))).software.find(({ key }) => key === `plugin/${slug}`).version,
    subjects: async () => (await portal.mailTo(owner.user.email)).map(({ subject }) => subject),
  }
}

test('a held update goes live once it is approved, and a failed one cannot be', async () => {
  const { owner, site, start, outcomes, version, subjects } = await newSite()
  const replies = await Promise.all([start(), start()])
  expect(replies.map(({ status }) => status).sort()).toEqual([201, 409])
  const { id, items } = replies.find(({ status }) => status === 201)!.data
  expect((await subjects()).at(-1)).toContain('waits for your review')
  expect(await outcomes()).toEqual({ 'demo-forms': 'live', 'demo-slider': 'held', 'demo-shop': 'failed' })
  expect(await version('demo-slider')).toBe('2.2.0')

  const other = await newSite()
  const { regressions } = await ok(owner.get(`${site.v1}/upgrade-group/${id}`))
  expect((await other.owner.get(regressions[0].images.after.replace(site.v1, other.site.v1))).status).toBe(
    404,
  )
  expect((await other.owner.post(`${other.site.v1}/upgrade-item/${items[1].id}/approve`, {})).status).toBe(
    404,
  )

  expect((await owner.post(`${site.v1}/upgrade-item/${items[2].id}/approve`, {})).error.code).toBe('not_held')
  await site.done(owner.post(`${site.v1}/upgrade-item/${items[1].id}/approve`, {}))
  expect([await version('demo-slider'), await version('demo-shop')]).toEqual(['3.0.0', '5.0.2'])
})

test('pages are taken as typed, and a change inside an ignored region passes', async () => {
  const { site, start, configure, outcomes } = await newSite()
  const pages = ['about', ' https://example.com/café?a=1#top', 'www.example.com/shop/', '//example.com/about']
  expect((await ok(configure({ pages }))).pages).toEqual(['/about', '/caf%C3%A9?a=1', '/shop/'])
  for (const body of [
    { pages: [] },
    { pages: ['mailto:a@demo.example'] },
    { threshold: 51 },
    { window_start: 24 },
  ])
    expect((await configure(body)).status).toBe(422)
  expect((await start('plugin/absent')).status).toBe(422)

  const box = { path: '/', left: 0, top: 90, width: 4000, height: 4000 }
  await ok(
    configure({
      pages: ['/'],
      ignored_regions: [1280, 390].map((screen_width) => ({ ...box, screen_width })),
    }),
  )
  await site.done(start('plugin/demo-slider'))
  expect(await outcomes()).toEqual({ 'demo-slider': 'live' })
})

test('the schedule keeps to its window and exclusions, and does not try a rejected version again', async () => {
  const { owner, site, runs, configure, outcomes } = await newSite()
  const window_start = (portal.demo.clock.now().getUTCHours() + 3) % 24
  await ok(configure({ plugins: true, exclusions: ['plugin/demo-shop'], window_start, window_hours: 2 }))
  await portal.wait({ hours: 1 })
  expect(await runs()).toEqual([])
  await portal.wait({ hours: 2 })
  expect(await outcomes()).toEqual({ 'demo-forms': 'live', 'demo-slider': 'held' })
  await ok(owner.post(`${site.v1}/upgrade-item/${(await runs())[0].items[1].id}/reject`, {}))

  const ofSite = (table: string) => portal.rows(`select * from ${table} where site_id = ${site.id}`)
  const looks = vi.spyOn(host(), 'listSoftware')
  await portal.wait({ days: 1 })
  expect(looks).toHaveBeenCalledWith(site.unix_user, expect.anything())
  expect(await ofSite('upgrade_groups')).toMatchObject([{ type: 'scheduled' }])

  const [{ before_file_key }] = await ofSite('upgrade_regressions')
  await portal.wait({ days: 90, hours: 6 })
  expect(await ofSite('upgrade_groups')).toEqual([])
  await expect(portal.demo.platform.ports.files.read(String(before_file_key))).rejects.toThrow()
})

test('WordPress’s own updater is stopped for what the schedule updates, and only while it does', async () => {
  const { site, configure } = await newSite()
  const plugin = async (settings: object) => {
    await ok(configure({ ...settings, window_start: (portal.demo.clock.now().getUTCHours() + 12) % 24 }))
    await portal.settle()
    return text(await host().readFile(site.unix_user, 'public/wp-content/mu-plugins/safe-updates.php'))
  }
  expect((await plugin({ core: 'minor', themes: true })).match(/auto_update_\w+/g)).toEqual([
    'auto_update_core',
    'auto_update_theme',
  ])
  await expect(plugin({ core: 'off', themes: false })).rejects.toThrow(Refusal)
})

test('an update that is cut off on production is rolled back, also when the host is down at first', async () => {
  const { site, start, runs, version, subjects } = await newSite()
  const { installUpdate, restoreBackup } = host()
  vi.spyOn(host(), 'installUpdate').mockImplementation(async (key, update) => {
    const sha256 = await installUpdate(key, update)
    if (key === site.unix_user) throw new Error('The connection was lost')
    return sha256
  })
  let refusals = 1
  vi.spyOn(host(), 'restoreBackup').mockImplementation((key, plan) =>
    key === site.unix_user && refusals-- > 0
      ? Promise.reject(new Refusal('down', 'No.'))
      : restoreBackup(key, plan),
  )
  await site.outcome(start('plugin/demo-forms'))
  await portal.wait({ seconds: 5 })
  expect((await runs())[0]).toMatchObject({ state: 'finished', status: 'rolled_back', error: null })
  expect(await version('demo-forms')).toBe('1.4.0')
  const backups = `select 1 from site_backups where site_id = ${site.id} and type = 'safety' and status = 'completed'`
  expect(await portal.rows(backups), 'before the update, and before the rollback').toHaveLength(2)
  expect((await subjects()).at(-1)).toContain('rolled back')
})

test('the databases are rolled back too when the files are not enough', async () => {
  const { site, start, runs } = await newSite()
  const { capturePage } = host()
  const statuses = [200, 500, 500, 200]
  vi.spyOn(host(), 'capturePage').mockImplementation(async (key, path) => ({
    ...(await capturePage(key, path)),
    ...(key === site.unix_user && { status: statuses.shift()! }),
  }))
  const restores = vi.spyOn(host(), 'restoreBackup')
  await site.done(start('plugin/demo-forms'))
  const onSite = restores.mock.calls.filter(([key]) => key === site.unix_user)
  expect(onSite.map(([, { files, databases }]) => [files, databases.length])).toEqual([
    [true, 0],
    [false, 1],
  ])
  expect((await runs())[0].items[0].reason).toMatch(/status 500.*files and databases/)
})

test('a page that is broken beforehand stops the run, and its copy is removed', async () => {
  const { site, start, runs } = await newSite()
  const captures = vi
    .spyOn(host(), 'capturePage')
    .mockResolvedValue({ status: 404, errors: [], pictures: [] })
  expect((await site.outcome(start())).task.status).toBe('failed')
  expect((await runs())[0]).toMatchObject({
    state: 'finished',
    status: 'skipped',
    error: expect.stringContaining('/ answers with status 404'),
  })
  expect(await host().probeSites([captures.mock.calls[0][0]])).toEqual([0])
})

test('a site whose database is on another server is not tried on a copy', async () => {
  const { site, start, version } = await newSite()
  const before = await version('demo-forms')
  await site.put(
    'wp-config.php',
    `<?php\n// define('DB_HOST', 'localhost');\ndefine( "DB_HOST", "db.example:3306" );`,
  )
  expect((await site.outcome(start())).task.error.message).toContain('is on db.example:3306')
  expect(await version('demo-forms')).toBe(before)
})

test('a compatibility check reports by file and line, for a version that the host has', async () => {
  const { owner, site } = await newSite()
  await site.put('old.php', '<?php\n$f = create_function("", "");')
  const check = (php_version: string) => owner.post(`${site.v1}/compatibility-check`, { php_version })
  expect((await check('5.6')).status).toBe(422)
  await site.done(check('8.3'))
  await site.done(check('8.3'))
  const report = {
    totals: { files: 1, errors: 1, warnings: 0 },
    files: [{ path: 'public/old.php', findings: [{ line: 2 }] }],
  }
  expect(await ok(owner.get(`${site.v1}/compatibility-check`))).toMatchObject([
    { status: 'completed', report },
  ])
})

test('two failed checks make a notice and one mail, and one failed check makes neither', async () => {
  const { owner, site, subjects } = await newSite()
  let status = 502
  const probes = vi.spyOn(host(), 'probeSites')
  probes.mockImplementation((keys) =>
    Promise.resolve(keys.map((key) => (key === site.unix_user ? status : 200))),
  )
  const rounds = async (...statuses: number[]) => {
    for (status of statuses) await portal.wait({ seconds: 300 })
    return ok(owner.get('/api/v1/client/hud'))
  }
  const mails = async () => (await subjects()).filter((subject) => /not answering|is back/.test(subject))
  expect(await rounds(502, 200, 502)).toEqual([])
  expect(await mails()).toEqual([])

  expect(await rounds(502, 502)).toMatchObject([
    { type: 'cloud-account:status', message: expect.stringContaining('502') },
  ])
  expect(await ok(owner.get(`${site.v1}/uptime`))).toMatchObject({ status: 'down', down_minutes: 10 })
  expect(await rounds(200)).toEqual([])
  expect(await mails()).toEqual([
    expect.stringContaining('not answering'),
    expect.stringContaining('is back'),
  ])
  expect(await ok(owner.get(`${site.v1}/outage`))).toMatchObject([{ cause: 'error', minutes: 15 }])
  expect((await ok(owner.get(`${site.v1}/uptime`))).percent).toBeCloseTo(50, 0)

  probes.mockRejectedValue(new Error('No route'))
  expect(await rounds(0, 0)).toMatchObject([{ message: expect.stringContaining('cannot reach its server') }])
  await portal.rows(`update sites set is_suspended = true where id = ${site.id}`)
  expect(await rounds(0)).toEqual([])
})

import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { missingHostPrograms } from '#agent/local-host.ts'
import { Refusal } from '#platform/ports/refusal.ts'
import { selfSigned, visitSecurely } from '#test/support/certificates.ts'
import {
  newHostFolder,
  openAgent,
  openSandbox,
  removeHostData,
  visit,
  type TestHost,
} from '#test/support/hosts.ts'
import { describeNeeding } from '#test/support/needs.ts'

describeNeeding('the sandbox host', [], () => conformance(openSandbox))
describeNeeding('the agent', missingHostPrograms(), () => conformance(openAgent))

async function refusalCode(call: Promise<unknown>) {
  const error = await call.catch((reason) => reason)
  expect(error).toBeInstanceOf(Refusal)
  return (error as Refusal).code
}

function conformance(open: (dataDir: string) => Promise<TestHost>) {
  let dataDir: string
  let it: TestHost
  beforeAll(async () => {
    dataDir = await newHostFolder()
    it = await open(dataDir)
  })
  afterAll(async () => {
    await it?.close()
    await removeHostData(dataDir)
  })

  test('a new site shows a holding page until it has a front page of its own', async () => {
    const site = await it.addSite()
    expect(await site.visit()).toMatchObject({ status: 200, body: expect.stringContaining('on its way') })
    expect((await site.visit('/nothing-here')).status).toBe(404)

    await site.upload('index.html', 'Open for business')
    await it.host.applySite(site.state)
    expect(await site.visit()).toMatchObject({ status: 200, body: 'Open for business' })
  })

  test('files are served with their types, and a folder leads to its index', async () => {
    const site = await it.addSite()
    await site.upload('shop/index.html', 'Shop')
    await site.upload('my stylé.css', 'p{}')
    expect((await site.visit('/my%20styl%C3%A9.css?v=2')).headers['content-type']).toContain('text/css')
    expect(new URL((await site.visit('/shop')).headers.location!, 'http://x/shop').pathname).toBe('/shop/')
    expect((await site.visit('/shop/')).body).toBe('Shop')
  })

  test('a site answers on exactly its current domains', async () => {
    const site = await it.addSite()
    const longest = `${'a'.repeat(63)}.${'b'.repeat(63)}.${'c'.repeat(63)}.${'d'.repeat(53)}.example`
    await it.host.applySite({ ...site.state, domains: ['xn--bcher-kva.example', longest, longest] })
    expect((await visit(it.httpPort, 'XN--BCHER-KVA.example.')).status).toBe(200)
    expect((await visit(it.httpPort, longest)).status).toBe(200)
    expect(await site.visit()).toMatchObject({ status: 404, body: expect.stringContaining('No site') })
  })

  test('HTTPS is forced for the covered domains alone, and a challenge is answered before that', async () => {
    const site = it.newSite()
    const { crt, key } = await selfSigned(site.domain)
    const tls = { chain: crt, key, domains: [site.domain], force: true }
    await it.host.applySite({ ...site.state, domains: [site.domain, 'plain.example'], tls })
    expect((await visitSecurely(it.httpsPort, site.domain, crt)).status).toBe(200)
    expect((await site.visit('/a')).headers.location).toBe(`https://${site.domain}:${it.httpsPort}/a`)
    expect((await visit(it.httpPort, 'plain.example')).status).toBe(200)
    await it.host.setChallenge(site.key, 'to-ken', 'answer')
    expect((await site.visit('/.well-known/acme-challenge/to-ken')).body).toBe('answer')
    await it.host.setChallenge(site.key, 'to-ken', null)
    expect((await visit(it.httpPort, 'plain.example', '/.well-known/acme-challenge/to-ken')).status).toBe(404)
  })

  test('of two sites that ask for one domain at once, one is refused', async () => {
    const sites = [it.newSite(), it.newSite()]
    const results = await Promise.allSettled(
      sites.map((site) => it.host.applySite({ ...site.state, domains: ['contested.example'] })),
    )
    expect(results.filter((result) => result.status === 'rejected')).toMatchObject([
      { reason: { code: 'domain_taken' } },
    ])
  })

  test('a state that can never work is refused, and leaves no site', async () => {
    const { state, key } = it.newSite()
    const user = state.databaseUsers[0]
    const cases = [
      ['php_unavailable', { php: { version: '4.0', workers: 1 } }],
      ['invalid_database', { databases: ['mysql'], databaseUsers: [] }],
      ['invalid_database', { databases: [`${key}x_wp`], databaseUsers: [] }],
      ['invalid_database', { databaseUsers: [{ ...user, name: 'root' }] }],
      ['invalid_database', { databaseUsers: [{ ...user, databases: ['mysql'] }] }],
      ['invalid_database', { databaseUsers: [user, user] }],
      ['invalid_request', { domains: ['a.example; root /'] }],
      ['invalid_request', { key: '../other' }],
    ] as const
    for (const [code, change] of cases) {
      expect(await refusalCode(it.host.applySite({ ...state, ...change } as never))).toBe(code)
    }
    expect(await refusalCode(it.host.inspectSite(key))).toBe('unknown_site')
    expect(await refusalCode(it.host.removeSite('..'))).toBe('invalid_request')
  })

  test("dotfiles, PHP source and other sites' files are not served", async () => {
    const [site, other] = [await it.addSite(), await it.addSite()]
    await other.upload('notes.txt', 'secret')
    for (const path of ['.env', '.git/config', '.well-known/.hidden']) await site.upload(path, 'secret')
    for (const path of ['code.php', 'CODE.PHP', 'old.phtml']) await site.upload(path, '<?php // secret')
    await site.upload('.well-known/security.txt', 'public')
    await site.link('file.txt', join(other.root, 'notes.txt'))
    await site.link('folder', other.root)

    const paths = [
      ...['/.env', '/%2eenv', '/.git/config', '/.well-known/.hidden', '/file.txt', '/folder/notes.txt'],
      ...['/code.php', '/code.ph%70', '/code.php/', '/code.php%00.txt', '/CODE.PHP', '/old.phtml', '/%'],
      `/../../${other.key}/public/notes.txt`,
      `/..%2f..%2f${other.key}/public/notes.txt`,
    ]
    for (const path of paths) expect((await site.visit(path)).body, path).not.toContain('secret')
    expect((await site.visit('/.well-known/security.txt')).body).toBe('public')
  })

  test('an app is installed once, however often it is asked for, and survives a restart', async () => {
    const site = await it.addSite()
    const empty = await it.host.inspectSite(site.key)
    const app = { ...site.app, title: 'Bread <script>alert(1)</script> パン' }
    await Promise.all([it.host.installApp(site.key, app), it.host.installApp(site.key, app)])
    await site.upload('mine.txt', 'Added later')
    await it.host.installApp(site.key, { ...app, title: 'Second try' })

    const { httpPort } = it
    await it.close()
    it = await open(dataDir)
    expect(it.httpPort).toBe(httpPort)
    await it.host.applySite(site.state)
    await it.host.installApp(site.key, { ...app, title: 'Second try' })

    const { body } = await site.visit()
    expect(body).toMatch(/<title>Bread .*パン/)
    expect(body).not.toContain('<script>alert')
    expect((await site.visit('/mine.txt')).body).toBe('Added later')
    expect((await site.visit('/wp-admin/')).status).toBeLessThan(400)
    const report = await it.host.inspectSite(site.key)
    expect(report.httpStatus).toBe(200)
    expect(report.diskBytes).toBeGreaterThan(empty.diskBytes)
  })

  test("an installation that would fail, or overwrite the owner's files, is refused", async () => {
    const site = it.newSite()
    expect(await refusalCode(it.host.installApp(site.key, site.app))).toBe('unknown_site')
    await it.host.applySite(site.state)
    const database = { ...site.app.database, password: 'not the password' }
    expect(await refusalCode(it.host.installApp(site.key, { ...site.app, database }))).toBe(
      'invalid_database',
    )
    await site.upload('index.html', 'Mine')
    expect(await refusalCode(it.host.installApp(site.key, site.app))).toBe('site_not_empty')
    expect((await site.visit()).body).toBe('Mine')
  })

  test('a suspended site shows only a notice, keeps its files, and comes back as it was', async () => {
    const [site, other] = [await it.addSite(), await it.addSite()]
    await site.upload('index.html', 'Open for business')
    await site.upload('code.php', '<?php echo "ran";')
    await it.host.applySite({ ...site.state, suspended: true })
    for (const path of ['/', '/index.html', '/code.php', '/logo.png']) {
      expect(await site.visit(path), path).toMatchObject({
        status: 503,
        headers: { 'cache-control': 'no-store', 'content-type': expect.stringContaining('text/html') },
        body: expect.stringContaining('unavailable'),
      })
    }
    expect((await other.visit()).status).toBe(200)

    await it.host.applySite({ ...site.state, suspended: false })
    expect(await site.visit()).toMatchObject({ status: 200, body: 'Open for business' })
  })

  test('a removed site leaves nothing, frees its domain, and takes nothing of another with it', async () => {
    const [site, other] = [await it.addSite(), await it.addSite()]
    await other.upload('index.html', 'Still here')
    await site.link('neighbour', other.root)
    await it.host.removeSite(site.key)
    await it.host.removeSite(site.key)
    expect((await site.visit()).status).toBe(404)
    expect(existsSync(site.home)).toBe(false)

    await it.host.applySite({ ...other.state, domains: [site.domain] })
    expect((await site.visit()).body).toBe('Still here')
  })

  test('a call that was already cancelled changes nothing', async () => {
    const site = it.newSite()
    await expect(it.host.applySite(site.state, AbortSignal.abort())).rejects.toMatchObject({
      name: 'AbortError',
    })
    expect((await site.visit()).status).toBe(404)
  })
}

// Updates, pictures, code checks and uptime: from the API to real WordPress, Chromium and PHP_CodeSniffer.
import { readdir, readFile, realpath, rm, stat, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { connectAgentHost } from '#adapters/agent-host/index.ts'
import { missingHostPrograms, startLocalHost } from '#agent/local-host.ts'
import { missingOptionalPackages } from '#agent/system/programs.ts'
import { Closer } from '#app/closer.ts'
import { readConfig } from '#app/config.ts'
import { useDemoHost } from '#app/demo/demo-hosts.ts'
import { demoEmails, demoPassword } from '#app/demo/logins.ts'
import { openDemo, type Demo } from '#app/demo/open-demo.ts'
import { comparePictures } from '#features/updates/server/compare-pictures.ts'
import type { WebHost } from '#platform/ports/web-host.ts'
import { Caller, ok, through } from '#test/support/caller.ts'
import { copyTemplate } from '#test/support/copy-template.ts'
import { temporaryFolder } from '#test/support/demo-process.ts'
import { agentCommand, newHostFolder, removeHostData } from '#test/support/hosts.ts'
import { describeNeeding } from '#test/support/needs.ts'
import { testSafeHarbor } from '#test/support/safe-harbor.ts'
import { buyPlan } from '#test/support/shopping.ts'
import { siteOf, type OwnedSite } from '#test/support/site-owner.ts'
import { plugin, startUpdateSource, zip } from '#test/support/update-source.ts'

const missing = [
  ...missingHostPrograms(),
  ...missingOptionalPackages(),
  ...(process.getuid?.() === 0 ? [] : ['root']),
]

describeNeeding('caring for a site on real daemons', missing, () => {
  const closer = new Closer()
  let demo: Demo, owner: Caller, site: OwnedSite, host: WebHost, hostFolder: string, root: string
  let source: Awaited<ReturnType<typeof startUpdateSource>>

  async function inWordpress(code: string) {
    const name = `do${Math.random().toString(36).slice(2)}.php`
    await site.put(name, `<?php require 'wp-load.php'; ${code}`)
    return (await site.visit(`/${name}`)).body
  }
  const versions = async () =>
    Object.fromEntries(
      (await ok(owner.get(`${site.v1}/update`))).software.map((each) => [each.key, each.version]),
    )
  async function run(keys?: string[]) {
    const { id } = await site.done(owner.post(`${site.v1}/upgrade-group`, { keys }))
    return ok(owner.get(`${site.v1}/upgrade-group/${id}`))
  }
  const install = (
    slug: string,
    version: string,
    sha256: string | null = null,
    url = `${source.url}/${slug}.zip`,
  ) =>
    host.installUpdate(site.unix_user, {
      kind: slug === 'wordpress' ? 'core' : 'plugin',
      slug,
      version,
      url,
      sha256,
    })

  beforeAll(async () => {
    const [folder, dataDir] = [await temporaryFolder(), await newHostFolder()]
    closer.add(() => rm(folder, { recursive: true, force: true }))
    closer.add(() => removeHostData(dataDir))
    source = await startUpdateSource()
    closer.add(source.close)
    const DATABASE_URL = await copyTemplate(folder)
    demo = await openDemo(readConfig('demo', { DATABASE_URL, LOG_LEVEL: 'warn' }, { data: folder }), closer)
    const agent = await startLocalHost({ dataDir, command: [...agentCommand, '--update-source', source.url] })
    closer.add(agent.close)
    host = connectAgentHost(agent.address)
    hostFolder = await realpath(join(dataDir, 'host'))
    await useDemoHost(demo.platform, { driver: 'agent', ...agent.address })
    owner = new Caller(through(demo.server))
    await ok(owner.post('/user/login', { username: demoEmails.new, password: demoPassword }))
    site = await siteOf(owner, (await buyPlan(owner, { label: 'mwp.medium' })).site_id, () =>
      demo.worker.drain(),
    )
    root = join(hostFolder, 'sites', site.unix_user, 'public')
    const slugs = ['harmless', 'layout', 'mortal']
    for (const slug of slugs) {
      await host.makeFolder(site.unix_user, `public/wp-content/plugins/${slug}`)
      const place = `folder=public/wp-content/plugins/${slug}&filename=${slug}.php`
      await ok(site.upload(`${site.v1}/file/upload?${place}`, plugin(slug, '1.0')))
    }
    await inWordpress(
      `update_option('active_plugins', ${JSON.stringify(slugs.map((slug) => `${slug}/${slug}.php`))});`,
    )
  })
  afterAll(async () => {
    await demo?.worker.stop()
    await closer.close()
  })

  test(
    'a harmless update goes live, a broken layout is held, and a fatal error stays on the copy',
    { timeout: 300_000 },
    async () => {
      source.releasePlugin(
        'harmless',
        '1.1',
        `add_action('wp_head', fn () => print '<!-- harmless 1.1 -->');`,
      )
      source.releasePlugin(
        'layout',
        '2.0',
        `add_action('wp_head', fn () => print '<style>main{margin-left:40%!important;background:#222}</style>');`,
      )
      source.releasePlugin('mortal', '2.0', 'no_such_function();')
      const { items, regressions } = await run()

      expect(items).toMatchObject([
        { slug: 'harmless', status: 'live', score: 0 },
        { slug: 'layout', status: 'held', reason: expect.stringContaining('looks different') },
        {
          slug: 'mortal',
          status: 'failed',
          errors: [expect.stringContaining('no_such_function() in wp-content/plugins/mortal')],
        },
      ])
      const held = regressions.filter(({ item_id }) => item_id === items[1].id)
      expect(held).toMatchObject([1280, 390].map((width) => ({ width, status: 'changed' })))
      for (const url of Object.values<string>(held[0].images))
        expect((await owner.get(url)).headers['content-type']).toBe('image/png')
      expect(regressions.filter(({ type }) => type === 'production')).toMatchObject([
        { score: 0 },
        { score: 0 },
      ])

      expect(await versions()).toMatchObject({
        'plugin/harmless': '1.1',
        'plugin/layout': '1.0',
        'plugin/mortal': '1.0',
      })
      expect((await site.visit()).body).toContain('harmless 1.1')
      expect((await ok(owner.get(`${site.v1}/backup`)))[0]).toMatchObject({ type: 'safety', complete: true })
      expect(await readFile(join(hostFolder, 'logs', site.unix_user, 'error.log'), 'utf8')).not.toContain(
        'no_such_function',
      )
      expect(source.requests.filter((path) => path === '/mortal.zip')).toHaveLength(1)
      expect((await stat(join(root, 'wp-content/plugins/harmless/harmless.php'))).uid).toBe(
        (await stat(root)).uid,
      )
      expect(await readdir(join(hostFolder, 'sites'))).toEqual([site.unix_user])
    },
  )

  test(
    'an update that fails only on production is rolled back, and what was written meanwhile stays',
    { timeout: 300_000 },
    async () => {
      const onProduction = `update_option('written_meanwhile', 'kept'); throw new Error('only live');`
      source.releasePlugin(
        'harmless',
        '1.2',
        `if (!str_starts_with($_SERVER['HTTP_HOST'], 'update-')) { ${onProduction} }`,
      )
      const { items } = await run(['plugin/harmless'])
      expect(items).toMatchObject([{ status: 'rolled_back', errors: [expect.stringContaining('only live')] }])
      expect((await site.visit()).body).toContain('harmless 1.1')
      expect(await inWordpress(`echo get_option('written_meanwhile');`)).toBe('kept')
    },
  )

  test('WordPress’s own updater leaves the directory’s plugins to the schedule', async () => {
    async function wouldUpdate(plugins: boolean) {
      const window_start = (demo.clock.now().getUTCHours() + 12) % 24
      await ok(owner.call('PATCH', `${site.v1}/update-settings`, { plugins, window_start }))
      await demo.worker.drain()
      return inWordpress(`foreach (['downloads.wordpress.org', 'maker.example'] as $from)
        echo (int) apply_filters('auto_update_plugin', true, (object) ['package' => "https://$from/a.zip"]);`)
    }
    expect([await wouldUpdate(true), await wouldUpdate(false)]).toEqual(['01', '11'])
  })

  test('an unchanged page scores as unchanged ten times in ten', async () => {
    const look = async () =>
      (await host.capturePage(site.unix_user, '/')).pictures.map(({ png }) => Buffer.from(png, 'base64'))
    const first = await look()
    const scores = []
    for (let time = 0; time < 10; time++)
      for (const [index, png] of (await look()).entries())
        scores.push((await comparePictures(first[index], png, [])).score)
    expect(scores).toEqual(Array(20).fill(0))
  })

  test('the browser reaches the site, and no other server on the host', async () => {
    const { port } = new URL(source.url)
    const others = ['127.0.0.1', 'localhost', site.domain].map((name) => `${name}:${port}/from-browser`)
    const page = others.map(
      (to) =>
        `<img src="//${to}"><iframe src="//${to}"></iframe><script>fetch('//${to}'); new WebSocket('ws://${to}')</script>`,
    )
    await site.put('curious.html', `<img src="/own-picture.png">${page.join('')}`)
    await site.put('away.php', `<?php header('Location: ${source.url}/from-browser');`)
    expect((await host.capturePage(site.unix_user, '/curious.html')).status).toBe(200)
    expect((await host.capturePage(site.unix_user, '/away.php')).status).not.toBe(200)
    expect(await readFile(join(hostFolder, 'logs', site.unix_user, 'access.log'), 'utf8')).toContain(
      '/own-picture.png',
    )
    expect(source.requests).not.toContain('/from-browser')
  })

  test('a bad archive is refused with its reason, and changes nothing', async () => {
    const good = { 'layout/layout.php': plugin('layout', '3.0') }
    for (const [archive, reason] of [
      [zip({ ...good, 'layout/../../outside.php': '' }), 'outside its own folder'],
      [zip({ ...good, 'layout/link': { link: '..' } }), 'symbolic link'],
      [zip({ ...good, 'second/file.php': '' }), 'exactly one folder'],
      [zip({ 'layout/layout.php': plugin('layout', '2.9') }), 'does not hold version 3.0'],
      [zip({ 'layout/renamed.php': plugin('layout', '3.0') }), 'would turn it off'],
      [zip(good).subarray(0, 60), 'could not be installed'],
      [Buffer.from('<html>Not found</html>'), 'could not be installed'],
    ] as const) {
      source.releases.set('layout', { version: '3.0', archive })
      await expect(install('layout', '3.0')).rejects.toThrow(reason)
    }
    source.releases.set('layout', { version: '3.0', archive: zip(good), requires_php: '9.1' })
    await expect(install('layout', '3.0', 'another hash')).rejects.toThrow('no longer the one')
    await expect(install('layout', '3.0', null, site.url)).rejects.toThrow('not at the update source')
    expect((await ok(owner.get(`${site.v1}/update`))).software).toContainEqual(
      expect.objectContaining({ key: 'plugin/layout', version: '1.0', obstacle: 'Needs PHP 9.1.' }),
    )
  })

  test('a theme is updated, and a namesake of a plugin with its own updater is not offered', async () => {
    const [slug, version] = ['twentytwentythree', '9.0']
    const style = `/*\nTheme Name: Test\nVersion: ${version}\n*/`
    const index = `<?php wp_head();`
    source.releases.set(slug, {
      version,
      archive: zip({ [`${slug}/style.css`]: style, [`${slug}/index.php`]: index }),
    })
    const place = 'folder=public/wp-content/plugins/mortal&filename=mortal.php'
    await ok(
      site.upload(
        `${site.v1}/file/upload?${place}`,
        plugin('mortal', '1.0', '// Update URI: https://maker.example'),
      ),
    )
    const { software } = await host.listSoftware(site.unix_user)
    expect(software.find((each) => each.slug === 'mortal')!.offers).toEqual([])
    const [offer] = software.find((each) => each.slug === slug)!.offers
    await host.installUpdate(site.unix_user, { kind: 'theme', slug, ...offer, sha256: null })
    expect(await versions()).toMatchObject({ [`theme/${slug}`]: version })
  })

  test('the core is replaced and its database upgraded, and the content stays', async () => {
    const files = {}
    for (const name of await readdir(root, { recursive: true })) {
      if (
        /^(wp-admin\/|wp-includes\/|index|wp-(?!con))/.test(name) &&
        (await stat(join(root, name))).isFile()
      )
        files[`wordpress/${name}`] = await readFile(join(root, name))
    }
    files['wordpress/wp-includes/version.php'] += `\n$wp_db_version = 53497;`
    files['wordpress/wp-includes/version.php'] = files['wordpress/wp-includes/version.php'].replace(
      /(wp_version = ')[^']+/,
      '$16.1.99',
    )
    source.releases.set('wordpress', { version: '6.1.99', archive: zip(files) })
    expect((await ok(owner.get(`${site.v1}/update`))).software[0]).toMatchObject({
      type: 'core',
      new_version: '6.1.99',
    })
    await install('wordpress', '6.1.99')
    expect(await inWordpress(`echo $wp_version, ' ', get_option('db_version');`)).toBe('6.1.99 53497')
    expect((await site.visit()).body).toContain('harmless 1.1')
  })

  test('code is checked against a PHP version, by file and line', async () => {
    await site.put(
      'old code.php',
      `<?php\n$next = each($list);\necho utf8_encode('é');\n$cart->each(1); // each(\nfunction f($a = 1, $b) {}\n`,
    )
    await site.put('braces.php', `<?php\n\necho $text{0};\n`)
    const { php_version } = await ok(owner.get(site.v1))
    await site.done(owner.post(`${site.v1}/compatibility-check`, { php_version }))
    const [{ report }] = await ok(owner.get(`${site.v1}/compatibility-check`))
    const of = (name: string) => report.files.find(({ path }) => path === `public/${name}`)?.findings
    expect(of('old code.php')).toMatchObject([
      { line: 2, severity: 'error', message: 'Function each() was removed in PHP 8.0' },
      { line: 3, severity: 'warning', message: expect.stringContaining('utf8_encode') },
      { line: 5, severity: 'warning', message: expect.stringContaining('Optional parameter') },
    ])
    expect(of('braces.php')).toMatchObject([{ line: 3, severity: 'error' }])
    expect(report.totals.errors).toBe(2)
  })

  testSafeHarbor(async () => {
    const staff = new Caller(through(demo.server))
    await ok(staff.post('/user/login', { username: demoEmails.staff, password: demoPassword }))
    return { owner, staff, site, settle: () => demo.worker.drain() }
  })

  test('safe harbor takes out a patch that breaks the site, and works as the site’s user', async () => {
    const staff = new Caller(through(demo.server))
    await ok(staff.post('/user/login', { username: demoEmails.staff, password: demoPassword }))
    const diff =
      '--- /dev/null\n+++ b/wp-content/mu-plugins/fatal.php\n@@ -0,0 +1 @@\n+<?php no_such_function();\n'
    const { id } = await ok(staff.post('/api/v1/staff/magento-patch', { name: 'Fatal', diff }))
    const { task } = await site.outcome(
      owner.post(`/service/${site.service_id}/patches/${id}/apply`, { site_id: site.id }),
    )
    expect(task.error.message).toContain('taken out again')
    expect((await site.visit()).status).toBe(200)
    const { uid } = await stat(root)
    expect(await stat(join(root, 'shop.txt'))).toMatchObject({ uid, mode: 0o100644 })
    expect(await stat(join(root, '../.quarantine'))).toMatchObject({ uid, mode: 0o40700 })
  })

  test('safe harbor’s starter rules flag encoded code under any name, and not WordPress', async () => {
    const { rules } = await demo.platform.database.db
      .selectFrom('malware_rule_sets')
      .selectAll()
      .orderBy('id')
      .executeTakeFirstOrThrow()
    await writeFile(join(root, 'two\nlines.txt'), 'eval ( base64_decode("")')
    expect((await host.scanForMalware(site.unix_user, [rules, rules])).hits).toEqual([
      { path: 'public/two\nlines.txt', rules: ['php_runs_encoded_code'] },
    ])
    await expect(host.checkMalwareRules('rule a {\n condition: $b }')).rejects.toThrow(
      /line 2.*undefined string/,
    )
  })

  test('an uptime check sees a broken front page, and is not counted as traffic', async () => {
    expect(await host.probeSites([site.unix_user, 'sunknown00'])).toEqual([200, 0])
    await site.put('index.php', '<?php http_response_code(503);')
    await expect.poll(() => host.probeSites([site.unix_user]), { timeout: 10_000 }).toEqual([503])
    expect(await readFile(join(hostFolder, 'logs', site.unix_user, 'access.log'), 'utf8')).not.toContain(
      'uptime-check',
    )
  })
})

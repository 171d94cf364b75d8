// The portal, the agent and the real daemons together, used through the API and by real clients.
import { execFile } from 'node:child_process'
import { readdir, readFile, realpath, rm, truncate, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { gunzipSync } from 'node:zlib'
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest'
import { missingHostPrograms, startLocalHost } from '#agent/local-host.ts'
import { missingOptionalPackages } from '#agent/system/programs.ts'
import { Closer } from '#app/closer.ts'
import { readConfig } from '#app/config.ts'
import { useDemoHost } from '#app/demo/demo-hosts.ts'
import { demoEmails, demoPassword } from '#app/demo/logins.ts'
import { openDemo, type Demo } from '#app/demo/open-demo.ts'
import { registerHost } from '#features/hosts/server/index.ts'
import { systemWork } from '#platform/work.ts'
import { Caller, ok, through } from '#test/support/caller.ts'
import { copyTemplate } from '#test/support/copy-template.ts'
import { temporaryFolder } from '#test/support/demo-process.ts'
import { agentCommand, newHostFolder, removeHostData } from '#test/support/hosts.ts'
import { describeNeeding } from '#test/support/needs.ts'
import { buyPlan } from '#test/support/shopping.ts'
import { siteOf, type OwnedSite } from '#test/support/site-owner.ts'

const missing = [
  ...missingHostPrograms(),
  ...missingOptionalPackages(),
  ...(process.getuid?.() === 0 ? [] : ['root']),
]

/** What a client printed, whether or not it succeeded. */
function client(program: string, args: string[], input = '') {
  return new Promise<string>((resolve) => {
    execFile(program, args, { timeout: 30_000 }, (_, output, errors) => resolve(output + errors))
      .stdin!.on('error', () => {})
      .end(input)
  })
}

describeNeeding('a site on real daemons', missing, () => {
  const closer = new Closer()
  let demo: Demo, folder: string, hostFolder: string, owner: Caller, live: OwnedSite, staging: OwnedSite
  let firstAgent
  const open = (id: number) => siteOf(owner, id, () => demo.worker.drain())

  async function signIn(username: string) {
    const caller = new Caller(through(demo.server))
    await ok(caller.post('/user/login', { username, password: demoPassword }))
    return caller
  }
  async function startAgent() {
    const dataDir = await newHostFolder()
    closer.add(() => removeHostData(dataDir))
    const agent = await startLocalHost({
      dataDir,
      command: [...agentCommand, '--backups', process.env.TEST_BACKUPS ?? join(folder, 'backups')],
    })
    closer.add(agent.close)
    return {
      address: { driver: 'agent', ...agent.address } as const,
      hostFolder: await realpath(join(dataDir, 'host')),
    }
  }
  async function inWordpress(site: OwnedSite, code: string) {
    const name = `do${Math.random().toString(36).slice(2)}.php`
    await site.put(name, `<?php require 'wp-load.php'; ${code}`)
    return (await site.visit(`/${name}`)).body
  }
  async function mariadb(site: OwnedSite, sql: string, name = 'app', database = `${site.unix_user}_app`) {
    const user = (await ok(owner.get(`${site.legacy}/mysql/user`))).find((each) => each.name === name)
    const login = [`--user=${user.fqun}`, `--password=${await site.reveal(user.password)}`]
    const socket = `--socket=${join(hostFolder, 'run/mariadb/mariadb.sock')}`
    return (await client('mariadb', ['--no-defaults', socket, ...login, '-N', database], sql)).trim()
  }

  beforeAll(async () => {
    folder = await temporaryFolder()
    closer.add(() => rm(folder, { recursive: true, force: true }))
    const DATABASE_URL = await copyTemplate(folder)
    demo = await openDemo(readConfig('demo', { DATABASE_URL }, { data: folder }), closer)
    const agent = await startAgent()
    hostFolder = agent.hostFolder
    firstAgent = agent.address
    await useDemoHost(demo.platform, agent.address)
    owner = await signIn(demoEmails.new)
    live = await open((await buyPlan(owner, { label: 'mwp.medium' })).site_id)
  }, 180_000)
  afterEach(() => demo.worker.drain())
  afterAll(async () => {
    await demo?.worker.stop()
    await closer.close()
  })

  test(
    'a post is cloned to staging, edited, pushed back, lost and restored',
    { timeout: 240_000 },
    async () => {
      await inWordpress(
        live,
        `wp_insert_post(['post_title' => 'Menu', 'post_status' => 'publish', 'post_content' => 'Rye bread']);
       update_option('links', ['é' => home_url('/a'), 'inner' => serialize([home_url('/b')]), 'json' => json_encode([home_url('/c')])]);
       $wpdb->query('CREATE TABLE notes (id int primary key, body text)');
       $wpdb->query('CREATE VIEW titles AS SELECT post_title FROM wp_posts');
       $wpdb->query('CREATE TRIGGER shout BEFORE INSERT ON notes FOR EACH ROW SET NEW.body = UPPER(NEW.body)');
       $wpdb->query('CREATE PROCEDURE answer() SELECT 42');
       $wpdb->query('CREATE EVENT tidy ON SCHEDULE EVERY 1 DAY DO DELETE FROM notes');`,
      )
      expect((await live.visit('/menu/')).body).toContain('Rye bread')
      // A login in a file that the portal does not know, in a `public` that is a link.
      await inWordpress(
        live,
        `file_put_contents('own.php', '<?php echo mysqli_connect(null, "' . DB_USER . '", "' . DB_PASSWORD . '", "' . DB_NAME . '")->query("SELECT DATABASE()")->fetch_column();');
       chdir('..'); rename('public', 'release'); symlink('release', 'public');`,
      )
      const expectOwnDatabase = async (site: OwnedSite) =>
        expect((await site.visit('/own.php')).body).toBe(`${site.unix_user}_app`)

      staging = await open(
        (
          await live.done(
            owner.post('/cloud-account', { ref_cloud_account_id: live.id, ref_type: 'staging' }),
          )
        ).id,
      )
      const copied = await staging.visit('/menu/')
      expect(copied.body).toContain('Rye bread')
      expect(copied.body).not.toContain(live.domain)
      expect(copied.headers['x-robots-tag']).toBe('noindex, nofollow')
      const links = await inWordpress(
        staging,
        `$l = get_option('links'); echo $l['é'], ' ', unserialize($l['inner'])[0], ' ', json_decode($l['json'])[0], ' ', (int) apply_filters('pre_wp_mail', null, []);`,
      )
      expect(links).toBe(`${staging.url}/a ${staging.url}/b ${staging.url}/c 1`)
      await expectOwnDatabase(staging)
      const script = `echo '<?php require "wp-load.php"; echo "off:", apply_filters("pre_wp_mail", null, []);' > m.php; php m.php`
      const { job_id } = await staging.done(
        owner.post(`${staging.legacy}/cron`, { frequency: 'yearly', script }),
      )
      await staging.done(owner.post(`${staging.legacy}/cron`, { _action: 'run', job_id }))
      expect((await ok(owner.get(`${staging.legacy}/cron`)))[0].last_run.output).toContain('off:1')

      await mariadb(staging, "UPDATE wp_posts SET post_content = 'Sourdough' WHERE post_title = 'Menu'")
      await staging.put('new.txt', 'From staging')
      expect((await live.visit('/menu/')).body).toContain('Rye bread')
      await live.done(owner.post(`${staging.v1}/push`, { files: true, database: true }))
      const pushed = await live.visit('/menu/')
      expect(pushed.body).toContain('Sourdough')
      expect(pushed.body).not.toContain(staging.domain)
      await expectOwnDatabase(live)
      expect((await live.visit('/new.txt')).body).toBe('From staging')

      const backup = await live.done(owner.post(`${live.legacy}/backup`))
      expect((await ok(owner.get(`${live.v1}/backup`)))[0]).toMatchObject({
        id: backup.id,
        verified_at: expect.any(String),
      })
      await mariadb(live, 'CREATE TABLE added (id int); DROP EVENT tidy; DROP TABLE wp_posts')
      await live.put('index.php', '<?php broken(')
      await expect.poll(async () => (await live.visit('/menu/')).status, { timeout: 5000 }).toBe(500)
      await live.done(owner.post(`${live.v1}/restore`, { backup_id: backup.id }))
      expect((await live.visit('/menu/')).body).toContain('Sourdough')
      const checks = `SHOW TABLES LIKE 'added'; SELECT event_name FROM information_schema.events; CALL answer();
      INSERT INTO notes VALUES (1, 'hi'); SELECT body FROM notes; SELECT * FROM titles WHERE post_title = 'Menu'`
      expect(await mariadb(live, checks)).toBe('tidy\n42\nHI\nMenu')

      const archive = await demo.server.inject({
        url: `${live.v1}/backup/${backup.id}/download`,
        headers: owner.headers,
      })
      await writeFile(join(folder, 'backup.tar.gz'), archive.rawPayload)
      expect(await client('tar', ['-xzOf', join(folder, 'backup.tar.gz'), 'public/new.txt'])).toBe(
        'From staging',
      )
    },
  )

  test(
    'pushing chosen tables keeps the others, and a push that fails changes nothing',
    { timeout: 120_000 },
    async () => {
      await mariadb(staging, "UPDATE wp_posts SET post_content = 'Baguette' WHERE post_title = 'Menu'")
      const push = (...tables: string[]) =>
        owner.post(`${staging.v1}/push`, { tables: { [`${staging.unix_user}_app`]: tables } })
      const { task } = await live.outcome(push('wp_posts', 'absent'))
      expect(task).toMatchObject({ status: 'failed', error: { message: 'The copy has no table absent.' } })
      expect((await live.visit('/menu/')).body).toContain('Sourdough')
      await live.done(push('wp_posts'))
      expect((await live.visit('/menu/')).body).toContain('Baguette')
      expect(await mariadb(live, 'SELECT body FROM notes')).toBe('HI')
    },
  )

  test(
    'a scrubbed copy has no customers’ details, and keeps its administrator',
    { timeout: 60_000 },
    async () => {
      await inWordpress(
        live,
        `update_user_meta(wp_create_user('ada', 'secret', 'ada@customer.example'), 'billing_phone', '555');`,
      )
      const copy = await open(
        (
          await live.done(
            owner.post('/cloud-account', { ref_cloud_account_id: live.id, scrub_account: true }),
          )
        ).id,
      )
      const people =
        "SELECT user_email FROM wp_users ORDER BY ID; SELECT meta_value FROM wp_usermeta WHERE meta_key = 'billing_phone'"
      expect(await mariadb(copy, people)).toBe(`${demoEmails.new}\nperson2@example.invalid`)
      await ok(owner.delete(copy.legacy))
    },
  )

  test('databases are imported, exported and opened by their users alone', { timeout: 120_000 }, async () => {
    const name = `${live.unix_user}_shop`
    await live.done(
      owner.post(`${live.legacy}/mysql`, { db_name: 'shop', username: 'reader', readonly: true }),
    )
    const importing = (sql: string) =>
      live.outcome(live.upload(`${live.legacy}/mysql/db/shop/import?filename=shop.sql`, sql))
    const dump =
      "\uFEFFCREATE DATABASE old;\r\nUSE `old`;\r\nCREATE TABLE t (a text) COLLATE=utf8mb4_0900_ai_ci;\r\nINSERT INTO t VALUES ('é');\r\n"
    expect((await importing(dump)).task.error).toBeNull()
    const { task } = await importing('USE old;\nNONSENSE;')
    expect(task.error.message).toMatch(/Nothing was imported.*line 2/)
    expect((await importing('-- Old Mac lines\rCREATE TABLE t (a int);')).task.error.message).toMatch(
      /creates no table/,
    )
    expect(await mariadb(live, 'SELECT HEX(a) FROM t; DELETE FROM t', 'reader', name)).toMatch(
      /^C3A9[^]*DELETE command denied/,
    )
    expect(await mariadb(staging, 'SELECT 1', 'app', name)).toContain('Access denied')
    expect((await ok(owner.get(`${live.legacy}/mysql/db`)))[1]).toMatchObject({ fqdn: name, storage: 16384 })
    const exported = await demo.server.inject({
      url: `${live.legacy}/mysql/db/shop/export`,
      headers: owner.headers,
    })
    expect(gunzipSync(exported.rawPayload).toString()).toContain("('é')")

    await live.done(owner.post(`${live.legacy}/mysql/user`, { _action: 'regenerate-password', name: 'app' }))
    expect((await live.visit('/menu/')).body).toContain('Baguette')
  })

  test('a stencil gets a picture of the front page', async () => {
    await live.done(owner.post(`${live.v1}/stencil`, { name: 'Starter' }))
    const [{ screenshot_url: url }] = await ok(owner.get(`${live.v1}/stencil`))
    const { rawPayload } = await demo.server.inject({ url, headers: owner.headers })
    expect(rawPayload.toString('latin1', 6, 10)).toBe('JFIF')
    expect(rawPayload.length, 'more than a blank page').toBeGreaterThan(6000)
  })

  test('a restore from damaged storage says why and leaves the site as it was', async () => {
    const backup = await live.done(owner.post(`${live.legacy}/backup`))
    const snapshots = join(folder, 'backups', live.unix_user, 'snapshots')
    const [{ snapshot_id }] = await demo.platform.database.db
      .selectFrom('site_backups')
      .select('snapshot_id')
      .where('id', '=', backup.id)
      .execute()
    await rm(
      join(
        snapshots,
        (await readdir(snapshots)).find((name) => name.startsWith(snapshot_id)),
      ),
    )
    await live.put('since.txt', 'Still here')
    const { task } = await live.outcome(owner.post(`${live.v1}/restore`, { backup_id: backup.id }))
    expect(task).toMatchObject({
      status: 'failed',
      error: { message: expect.stringContaining('backup storage') },
    })
    expect((await live.visit('/since.txt')).body).toBe('Still here')
    expect((await live.visit('/menu/')).body).toContain('Baguette')
  })

  test('a dump that fails fails the backup, and older ones are kept', { timeout: 60_000 }, async () => {
    const before = await ok(owner.get(`${live.v1}/backup`))
    await mariadb(
      live,
      'CREATE TABLE gone (a int); CREATE VIEW dangling AS SELECT a FROM gone; DROP TABLE gone',
    )
    const { task } = await live.outcome(owner.post(`${live.legacy}/backup`))
    expect(task).toMatchObject({ status: 'failed', error: { code: 'dump_failed' } })
    expect(await ok(owner.get(`${live.v1}/backup`))).toEqual([
      expect.objectContaining({ status: 'failed', error: expect.stringContaining('dangling') }),
      ...before,
    ])
    await mariadb(live, 'DROP VIEW dangling')
  })

  test(
    'scheduled tasks, SFTP, FTPS and the file manager work, each inside its own site',
    { timeout: 120_000 },
    async () => {
      const foreign = join(hostFolder, 'sites', staging.unix_user, 'public')
      const script = `php -r 'require "wp-load.php"; echo get_post(1)->post_title;'; ln -s '${foreign}' other; cat other/new.txt ../../${staging.unix_user}/public/new.txt`
      const { job_id } = await live.done(owner.post(`${live.legacy}/cron`, { frequency: 'yearly', script }))
      await live.done(owner.post(`${live.legacy}/cron`, { _action: 'run', job_id }))
      const [{ last_run }] = await ok(owner.get(`${live.legacy}/cron`))
      expect(last_run).toMatchObject({
        exit_code: 1,
        output: expect.stringMatching(/Hello world!.*Permission denied\n.*Permission denied/),
      })
      expect((await owner.get(`${live.v1}/file/text?path=public/other/new.txt`)).error.message).toMatch(
        /leads outside|not a file/,
      )

      const key = join(folder, 'key')
      await client('ssh-keygen', ['-t', 'ed25519', '-N', '', '-f', key])
      const added = await ok(
        owner.post('/ssh-key', { name: 'Laptop', key: await readFile(`${key}.pub`, 'utf8') }),
      )
      await demo.worker.drain()
      const { ssh, ftp, username } = await ok(owner.get(`${live.legacy}/get-remote-user`))
      const options = [
        '-F',
        '/dev/null',
        '-i',
        key,
        ...[
          `Port=${ssh.port}`,
          'BatchMode=yes',
          'IdentitiesOnly=yes',
          'StrictHostKeyChecking=no',
          'UserKnownHostsFile=/dev/null',
        ].flatMap((option) => ['-o', option]),
      ]
      const sftp = (commands: string) =>
        client('sftp', [...options, '-b', '-', `${username}@127.0.0.1`], commands)
      expect(await sftp(`put ${key}.pub public/sent.txt\nget public/other/new.txt ${folder}/leak`)).toMatch(
        /not found|Permission denied/,
      )
      expect((await live.visit('/sent.txt')).body).toContain('ssh-ed25519')
      expect(await client('ssh', [...options, `${username}@127.0.0.1`, 'cat public/new.txt'])).toContain(
        'From staging',
      )
      await ok(owner.delete(`/ssh-key/${added.id}`))
      await demo.worker.drain()
      expect(await sftp('ls')).toContain('Permission denied')
      const remote = await live.done(owner.post(live.legacy, { _action: 'set-remote-password' }))
      const overSftp = [
        '-sSk',
        '-u',
        `${username}:${await live.reveal(remote.password)}`,
        `sftp://127.0.0.1:${ssh.port}/~/public/new.txt`,
      ]
      expect(await client('curl', overSftp)).toBe('From staging')

      const user = await live.done(
        owner.post(`${live.v1}/ftp`, {
          username: 'designer',
          homedir: '/public/art/',
          password: 'pässword 12345',
        }),
      )
      const curl = (path: string, ...flags: string[]) =>
        client('curl', [
          '-sSk',
          '--path-as-is',
          '-u',
          `${user.fulluser}:pässword 12345`,
          ...flags,
          `ftp://127.0.0.1:${ftp.port}/${path}`,
        ])
      expect(await curl('logo.txt', '--ssl-reqd', '-T', `${key}.pub`)).toBe('')
      expect((await live.visit('/art/logo.txt')).body).toContain('ssh-ed25519')
      expect(await curl('../new.txt', '--ssl-reqd')).toMatch(/does not exist/)
      expect(await curl('logo.txt')).toMatch(/Access denied/)
    },
  )

  test('a link signs in to WordPress once, a password keeps visitors out, and both show in the logs', async () => {
    const { url } = await ok(owner.post(`${live.v1}/sso`))
    const path = url.slice(live.url.length)
    const cookie = (await live.visit(path)).headers['set-cookie']!.map((line) => line.split(';')[0]).join(
      '; ',
    )
    expect((await live.visit('/wp-admin/profile.php', { cookie })).body).toContain('Personal Options')
    expect((await live.visit(path)).status).toBe(404)

    const { datashare } = await live.done(owner.post(`${live.v1}/password-protection`, { enabled: true }))
    expect((await live.visit('/new.txt?Locked')).status).toBe(401)
    const asGuest = [
      '-sS',
      '--noproxy',
      '*',
      '-u',
      `guest:${await live.reveal(datashare)}`,
      `${live.url}/new.txt`,
    ]
    expect(await client('curl', asGuest)).toBe('From staging')
    await live.done(owner.post(`${live.v1}/password-protection`, { enabled: false }))

    expect((await ok(owner.get(`${live.v1}/log?search=txt%3Flocked`))).lines).toEqual([
      { time: expect.any(String), text: expect.stringContaining('" 401 ') },
    ])
    expect((await ok(owner.get(`${live.v1}/log?type=error&search=parse%20error`))).lines[0].time).toEqual(
      expect.any(String),
    )
    const { totals } = await ok(owner.get(`${live.v1}/apm/chart?days=1`))
    for (const figure of Object.keys(totals).filter((name) => !name.startsWith('cache_')))
      expect(totals[figure], figure).toBeGreaterThan(0)
  })

  test('a second visit is a cache hit, a purge makes it a miss, and nothing personal is kept', async () => {
    await live.put('who.php', 'Hello')
    await live.done(owner.post(`${live.v1}/page-cache`, { minutes: 10 }))
    await live.done(owner.post(`${live.v1}/eadn`, { enabled: true }))
    const verdict = async (path = '/hello-world/', cookie?: string) =>
      (await live.visit(path, { cookie })).headers['x-cache']
    expect([await verdict(), await verdict(), await verdict('/hello-world/', '_ga=1; _ga_X=2')]).toEqual([
      'MISS',
      'HIT',
      'HIT',
    ])
    for (const cookie of [
      'wordpress_logged_in_a=1',
      '_ga=1; woocommerce_items_in_cart=1',
      'PHPSESSID=1; _ga=1',
    ])
      expect(await verdict('/hello-world/', cookie), cookie).toBe('BYPASS')
    for (const path of ['/cart/', '/en/checkout', '/hello-world/?add-to-cart=1', '/who.php'])
      expect(await verdict(path), path).toBe('BYPASS')
    await live.done(owner.post(live.legacy, { _action: 'purge-cache' }))
    expect([await verdict(), await verdict()]).toEqual(['MISS', 'HIT'])
    expect((await ok(owner.get(`${live.v1}/apm/chart?days=1`))).totals).toMatchObject({
      cache_hits: 3,
      cache_misses: 2,
    })
    expect((await live.visit('/wp-includes/css/buttons.css')).headers['cache-control']).toBe(
      'max-age=2592000',
    )
    await live.done(owner.post(`${live.v1}/page-cache`, { minutes: 0 }))
    expect(await verdict()).toBeUndefined()
  })

  test('load adds workers, whose time reaches the next invoice', async () => {
    const key = 'a'.repeat(36) + 'NRAL'
    await live.done(owner.post(`${live.v1}/newrelic`, { key }))
    await live.done(owner.post(live.legacy, { _action: 'set-autoscale', enabled: true }))
    expect(await readFile(join(hostFolder, `config/php-${live.unix_user}.conf`), 'utf8')).toContain(key)
    await demo.platform.database.db.updateTable('service_meters').set({ included: 0 }).execute()
    await live.put('slow.php', '<?php sleep(4); echo getmypid();')
    const visits = Array.from({ length: 14 }, (_, index) =>
      sleep(index * 60).then(() => live.visit('/slow.php')),
    )
    expect(new Set((await Promise.all(visits)).map(({ body }) => body)).size).toBeGreaterThan(10)
    await demo.controls.moveClock(new Date(demo.clock.now().getTime() + 300_000))
    expect((await ok(owner.get(`${live.v1}/autoscale-usage`))).month).toMatchObject({
      additional_hours: 1,
      cost: '3.00',
    })
    expect((await ok(owner.get('/api/v1/billing'))).next_invoices[0].lines).toContainEqual(
      expect.objectContaining({ description: expect.stringContaining('Autoscaling'), total: '3.00' }),
    )
  })

  test('a log is rotated once it is over a gigabyte, and nginx writes to the new one', async () => {
    const logs = join(hostFolder, 'logs', live.unix_user)
    await truncate(join(logs, 'access.log'), 2 ** 30 + 1)
    await live.done(owner.post(`${live.v1}/web-root`, { web_root: '' }))
    await rm(join(logs, 'access.log.1'))
    const logged = () => live.visit('/new.txt?again').then(() => readFile(join(logs, 'access.log'), 'utf8'))
    await expect.poll(logged).toContain('?again')
  })

  test('a virtual host damaged by hand heals within the hour', async () => {
    const config = join(hostFolder, 'config/nginx.conf')
    await writeFile(config, (await readFile(config, 'utf8')).replace(live.domain, 'damaged.example'))
    process.kill(Number(await readFile(join(hostFolder, 'nginx/nginx.pid'), 'utf8')), 'SIGHUP')
    await expect.poll(async () => (await live.visit('/new.txt').catch(() => undefined))?.status).toBe(404)
    await demo.controls.moveClock(new Date(demo.clock.now().getTime() + 3_600_000))
    expect((await live.visit('/new.txt')).status).toBe(200)
  })

  test('a site moves to a second, empty agent from its backup', { timeout: 120_000 }, async () => {
    const { address } = await startAgent()
    const description = await demo.platform.ports.webHost(address).describe()
    const host_id = await systemWork(
      demo.platform,
      'test',
    )(async (work) => {
      await registerHost(work, {
        ...description,
        address,
        name: 'second',
        locationId: 1,
        ip: '127.0.0.1',
        tempDomainSuffix: 'sites.localhost',
        capacity: 10,
      })
      return (
        await work.db.selectFrom('hosts').select('id').where('name', '=', 'second').executeTakeFirstOrThrow()
      ).id
    })
    const { job_id } = await live.done(
      owner.post(`${live.legacy}/cron`, { frequency: 'yearly', script: 'true' }),
    )
    await live.done(owner.post(`${live.legacy}/backup`))
    const staff = await signIn(demoEmails.staff)
    await live.done(staff.post(`/api/v1/staff/site/${live.id}/move`, { host_id, from_last_backup: true }))
    const moved = await open(live.id)
    expect(moved.url).toBe(`http://${live.domain}:${description.httpPort}`)
    const { body } = await moved.visit('/menu/')
    expect(body).toContain('Baguette')
    expect(body).not.toContain(live.url)

    await demo.controls.moveClock(new Date(demo.clock.now().getTime() + 10_000))
    const commandsOn = async (host: typeof address) =>
      await demo.platform.ports
        .webHost(host)
        .runScheduledCommand(live.unix_user, job_id)
        .then(
          () => 'runs',
          (error) => error.code,
        )
    expect([await commandsOn(firstAgent), await commandsOn(address)]).toEqual(['unknown_command', 'runs'])
  })
})

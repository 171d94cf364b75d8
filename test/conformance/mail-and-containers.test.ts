// The portal, the agent and the real daemons together, used through the API and by real clients.
import { execFileSync } from 'node:child_process'
import { createHash, createVerify } from 'node:crypto'
import { existsSync } from 'node:fs'
import { readdir, readFile, realpath, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest'
import { missingHostPrograms, startLocalHost } from '#agent/local-host.ts'
import { hasProgram, missingFor } from '#agent/system/programs.ts'
import { Closer } from '#app/closer.ts'
import { readConfig } from '#app/config.ts'
import { useDemoHost } from '#app/demo/demo-hosts.ts'
import { demoEmails, demoPassword } from '#app/demo/logins.ts'
import { openDemo, type Demo } from '#app/demo/open-demo.ts'
import { Caller, ok, through } from '#test/support/caller.ts'
import { copyTemplate } from '#test/support/copy-template.ts'
import { account, importArchive, mailPassword, tar } from '#test/support/cpanel.ts'
import { temporaryFolder } from '#test/support/demo-process.ts'
import { agentCommand, newHostFolder, removeHostData } from '#test/support/hosts.ts'
import { openInbox, readInbox, sendMail } from '#test/support/mail-client.ts'
import { describeNeeding } from '#test/support/needs.ts'
import { buyPlan } from '#test/support/shopping.ts'
import { siteOf, type OwnedSite } from '#test/support/site-owner.ts'
import { isThorough } from '#test/support/thorough.ts'

const missing = [
  ...missingHostPrograms(),
  ...(missingFor('mail') ? ['postfix, dovecot and opendkim'] : []),
  ...['redis-server', 'memcached', 'restic'].filter((program) => !hasProgram(program)),
  ...(process.getuid?.() === 0 ? [] : ['root']),
]

/** Checks a relaxed/relaxed signature as a receiving server does (RFC 6376). */
function isSignedBy(source: string, record: string) {
  const cut = source.indexOf('\r\n\r\n')
  const lines = source.slice(0, cut).split(/\r\n(?![ \t])/)
  const header = (name: string) => lines.find((line) => line.toLowerCase().startsWith(`${name}:`))
  const relaxed = (line: string) =>
    line
      .replace(/\s+/g, ' ')
      .replace(/^([^:]+): ?/, (_, name) => `${name.toLowerCase()}:`)
      .trim()
  const signature = header('dkim-signature')!
  const tag = (name: string) => new RegExp(`;${name}=([^;]*)`).exec(signature.replace(/\s/g, ''))![1]
  const names = [...new Set(tag('h').toLowerCase().split(':'))]
  const signed = [
    ...names.map((name) => relaxed(header(name)!)),
    relaxed(signature).replace(/\bb=[^;]*$/, 'b='),
  ]
  const key = { key: Buffer.from(record.split('p=')[1], 'base64'), format: 'der', type: 'spki' } as const
  return (
    tag('bh') ===
      createHash('sha256')
        .update(`${source.slice(cut + 4).trimEnd()}\r\n`)
        .digest('base64') &&
    createVerify('sha256').update(signed.join('\r\n')).verify(key, tag('b'), 'base64')
  )
}

describeNeeding('mail and containers on real daemons', missing, () => {
  const closer = new Closer()
  const pass = 'a "long" pässword: $1'
  const [ann, bob, small] = ['ann', 'bob', 'small'].map((name) => ({ user: `${name}@bakery.example`, pass }))
  const eve = { user: 'eve@florist.example', pass }
  const stranger = 'someone@elsewhere.example'
  let demo: Demo, hostFolder: string, owner: Caller, bakery: OwnedSite, florist: OwnedSite
  let smtp: number, submission: number, imap: number

  const post = (site: OwnedSite, path: string, body: object) => ok(owner.post(site.legacy + path, body))
  const inbox = (login: typeof ann) => readInbox(imap, login)
  async function arrived(login: typeof ann, text: string) {
    let found: string | undefined
    await expect
      .poll(async () => (found = (await inbox(login)).find((one) => one.includes(text))), {
        timeout: 15_000,
        interval: 150,
      })
      .toBeDefined()
    return found!
  }
  async function php(site: OwnedSite, code: string) {
    const name = `do${Math.random().toString(36).slice(2)}.php`
    await site.put(name, `<?php ${code}`)
    return (await site.visit(`/${name}`)).body
  }

  beforeAll(async () => {
    const [folder, dataDir] = [await temporaryFolder(), await newHostFolder()]
    closer.add(() => rm(folder, { recursive: true, force: true }))
    closer.add(() => removeHostData(dataDir))
    const DATABASE_URL = await copyTemplate(folder)
    const starting = startLocalHost({ dataDir, command: agentCommand })
    demo = await openDemo(readConfig('demo', { DATABASE_URL }, { data: folder }), closer)
    const agent = await starting
    closer.add(agent.close)
    hostFolder = await realpath(join(dataDir, 'host'))
    await useDemoHost(demo.platform, { driver: 'agent', ...agent.address })
    owner = new Caller(through(demo.server))
    await ok(owner.post('/user/login', { username: demoEmails.new, password: demoPassword }))
    const open = async (domain: string) => {
      const { site_id } = await buyPlan(owner, { label: 'mwp.medium' })
      const site = await siteOf(owner, site_id, () => demo.worker.drain())
      await site.done(owner.post(site.legacy, { _action: 'add-pointer-domain', domain, type: 'alias' }))
      return site
    }
    bakery = await open('bakery.example')
    florist = await open('florist.example')
    expect((await readdir(join(hostFolder, 'daemons'))).join()).not.toMatch(/postfix|dovecot|opendkim/)

    await post(bakery, '/email/box', { username: 'ann', password: pass, storage: 100 })
    await post(bakery, '/email/box', { username: 'bob', password: pass, unlimited: true })
    await post(bakery, '/email/box', { username: 'small', password: pass, storage: 1 })
    await post(bakery, '/email/alias', { username: 'sales', members: [ann.user, bob.user] })
    const away = {
      username: 'away',
      subject: 'Fermé',
      response: 'Back "soon" \\o/\n.\nAnn',
      copyto: [bob.user],
    }
    await ok(owner.post(`${bakery.v1}/autoresponder`, away))
    await florist.done(
      owner.post(`${florist.legacy}/email/box`, { username: 'eve', password: pass, storage: 5 }),
    )
    const { server } = await ok(owner.get(`${bakery.v1}/email`))
    ;({ smtp_port: smtp, submission_port: submission, imap_port: imap } = server)
  }, 180_000)
  afterEach(async ({ task }) => {
    if (task.result?.state !== 'fail') return
    for (const name of ['postfix', 'dovecot', 'opendkim'])
      console.log((await readFile(join(hostFolder, `daemon-logs/${name}.log`), 'utf8')).slice(-2000))
  })
  afterAll(async () => {
    await demo?.worker.stop()
    await closer.close()
  })

  test('mail sent by SMTP to an alias is read by IMAP', async () => {
    expect(await sendMail(smtp, { from: stranger, to: 'Sales+web@Bakery.example', subject: 'Rye' })).toMatch(
      /^250/,
    )
    for (const login of [ann, bob]) await arrived(login, 'Subject: Rye')
    expect(await inbox(eve)).toEqual([])
  })

  test('without a login, nothing is relayed and no unknown address is taken', async () => {
    const store = `ann@${bakery.unix_user}.mailbox.invalid`
    for (const to of [stranger, store])
      for (const port of [smtp, submission])
        expect(await sendMail(port, { from: ann.user, to })).toMatch(/^55[04] 5.7.1/)
    expect(await sendMail(smtp, { from: stranger, to: 'nobody@bakery.example' })).toMatch(/^550 5.1.1/)
  })

  test('a full box refuses, and the portal shows it full', async () => {
    const large = { from: stranger, to: small.user, subject: 'Large', text: 'crumb\n'.repeat(200_000) }
    expect(await sendMail(smtp, large)).toMatch(/^250/)
    await arrived(small, 'Subject: Large')
    expect(await sendMail(smtp, { from: stranger, to: small.user })).toBe('552 5.2.2 The mailbox is full')
    const boxes = await ok(owner.get(`${bakery.legacy}/email/box`))
    expect(boxes.find((box) => box.username === 'small')).toMatchObject({
      box_pct: 100,
      quota_bytes: 2 ** 20,
    })
  })

  test('an autoresponder answers once, never to a list or a bounce, and copies each message', async () => {
    const to = 'away@bakery.example'
    await sendMail(smtp, { from: bob.user, to, subject: 'List', headers: { 'List-Id': '<news.example>' } })
    await sendMail(smtp, { from: bob.user, to, subject: 'Bounce', envelope: { from: '', to } })
    await sendMail(smtp, { from: ann.user, to, subject: 'First' })
    const reply = await arrived(ann, 'Auto-Submitted: auto-replied')
    expect(reply).toContain('Back "soon" \\o/\r\n.\r\nAnn')
    expect(reply).toMatch(/DKIM-Signature:[^]*d=bakery.example/)
    await sendMail(smtp, { from: ann.user, to, subject: 'Second' })
    for (const subject of ['List', 'Bounce', 'First', 'Second']) await arrived(bob, `Subject: ${subject}`)
    const log = () => readFile(join(hostFolder, 'daemon-logs/dovecot.log'), 'utf8')
    await expect.poll(log).toContain('discarded duplicate vacation response')
    expect((await log()).match(/sent vacation response/g)).toHaveLength(1)
  })

  test('a login’s mail is signed with the key that the zone is offered', async () => {
    expect(await sendMail(submission, { from: ann.user, to: bob.user, subject: 'Signed' }, ann)).toMatch(
      /^250/,
    )
    const dkim = (await ok(owner.get(`${bakery.v1}/email/dns`))).find(({ purpose }) => purpose === 'DKIM')
    const source = await arrived(bob, 'Subject: Signed')
    expect(source).toContain(`s=${dkim.host.split('.')[0]};`)
    expect(isSignedBy(source, dkim.target)).toBe(true)
  })

  test('a login sends only as its own site, and never to the outside or to a domain that another site typed', async () => {
    const refusal = (message: object) =>
      sendMail(submission, { from: eve.user, to: eve.user, ...message }, eve)
    expect(await refusal({ from: ann.user })).toMatch(/^550 5.7.1 A site may send only/)
    expect(await refusal({ from: ann.user, envelope: { from: eve.user, to: eve.user } })).toMatch(
      /^550 5.7.1 A site may send only/,
    )
    for (const to of [stranger, ann.user]) expect(await refusal({ to })).toMatch(/no mail to the outside/)
    expect(await refusal({ to: `ann@${bakery.unix_user}.mailbox.invalid` })).toMatch(/^550 5.1.1/)
  })

  test('PHP’s mail() is signed, hides its Bcc, and sends only as its own site', async () => {
    const send = (site: OwnedSite, from: string) =>
      php(site, `var_export(mail('${ann.user}', 'Form', 'Hello', "From: ${from}\\r\\nBcc: ${bob.user}"));`)
    expect(await send(bakery, 'shop@bakery.example')).toBe('true')
    const source = await arrived(bob, 'Subject: Form')
    expect(source).toMatch(/DKIM-Signature:[^]*d=bakery.example/)
    expect(source).not.toContain('Bcc:')
    expect(await send(bakery, eve.user)).toBe('false')
    const socket = join(hostFolder, 'run', `${bakery.unix_user}.mail`)
    expect(await php(florist, `@stream_socket_client('unix://${socket}', $n, $why); echo $why;`)).toBe(
      'Permission denied',
    )
  })

  test('a site’s PHP reads no mailbox, password or key', async () => {
    const paths = [
      'boxes',
      `boxes/${bakery.unix_user}`,
      'users/logins',
      'dkim',
      'tls',
      'postfix/certificates.db',
      'queue/maildrop',
    ]
    const files = paths.map((path) => join(hostFolder, 'mail', path))
    expect(files.filter((file) => !existsSync(file))).toEqual([])
    const code = `echo json_encode(array_filter(${JSON.stringify(files)}, fn($f) => is_readable($f) || is_writable($f)));`
    expect(await php(bakery, code)).toBe('[]')
  })

  test('a new password shuts out a mail program, and with local delivery off no mail is taken', async () => {
    const session = await openInbox(imap, eve)
    const next = { ...eve, pass: 'another long password' }
    await post(florist, '/email/box', { _action: 'edit', username: 'eve', password: next.pass })
    await florist.done(owner.post(`${florist.v1}/local-email-delivery`, { enabled: false }))
    await expect.poll(() => session.usable).toBe(false)
    expect(await inbox(next)).toEqual([])
    expect(await sendMail(smtp, { from: stranger, to: eve.user })).toMatch(/^554/)
  })

  test('a Redis answers its own site’s PHP and no other site’s, and so does a Memcached', async () => {
    const types = await ok(owner.get(`${bakery.v1}/container-type`))
    expect(types.map(({ service }) => service)).toEqual(['redis', 'memcached'])
    for (const { id } of types) await bakery.done(owner.post(`${bakery.v1}/container`, { type_id: id }))
    const [redis, memcached] = await ok(owner.get(`${bakery.v1}/container`))
    const ask = (site: OwnedSite, { hostname }, line: string) =>
      php(
        site,
        `$s = @stream_socket_client('unix://${hostname}', $n, $why); echo $s && fwrite($s, "${line}\\r\\n") ? trim(fgets($s)) : $why;`,
      )
    expect(redis.state).toBe('running')
    expect(await ask(bakery, redis, 'INCR visits')).toBe(':1')
    expect(await ask(bakery, memcached, 'version')).toMatch(/^VERSION 1.6/)
    for (const one of [redis, memcached]) expect(await ask(florist, one, 'PING')).toBe('Permission denied')

    const path = `${bakery.v1}/container/${redis.id}`
    await bakery.done(owner.post(`${path}/restart`))
    expect(await ask(bakery, redis, 'EXISTS visits')).toBe(':0')
    expect((await ok(owner.get(`${path}/log`))).text).toMatch(/ready to accept connections/i)
    await bakery.done(owner.call('DELETE', path))
    expect(await ask(bakery, redis, 'PING')).toBe('No such file or directory')
  })

  test('a cPanel account’s WordPress, databases, mail and task work after the move', async () => {
    const [folder, home] = [await temporaryFolder(), join(hostFolder, 'sites', florist.unix_user)]
    closer.add(() => rm(folder, { recursive: true, force: true }))
    // The real WordPress is thousands of files, so CI moves a few lines that read the same settings and table.
    const dump = isThorough
      ? gunzipSync(
          (await demo.server.inject({ url: `${florist.legacy}/mysql/db/app/export`, headers: owner.headers }))
            .rawPayload,
        )
      : 'CREATE TABLE wp_options (option_name text, option_value text);'
    const standIn = {
      'homedir/public_html/wp-settings.php': `<?php function get_option($name) {
        $db = new mysqli(DB_HOST, DB_USER, DB_PASSWORD, DB_NAME);
        $value = $db->query("SELECT option_value FROM wp_options WHERE option_name = '$name'")->fetch_column();
        return @unserialize($value) ?: $value; }`,
      'homedir/public_html/wp-load.php': `<?php define('ABSPATH', __DIR__ . '/'); require 'wp-config.php';`,
      'homedir/public_html/index.php': `<?php require 'wp-load.php'; echo '<title>', get_option('blogname'), get_option('siteurl'), '/wp-includes/';`,
    }
    const old = '/home2/alice/public_html'
    const files = {
      ...account('moved.example'),
      ...(!isThorough && standIn),
      'mysql/alice_wp.sql': `${dump}
REPLACE INTO wp_options (option_name, option_value) VALUES ('home','https://www.moved.example'),
  ('siteurl','https://www.moved.example'), ('blogname','Old shop'), ('paths','${`a:1:{i:0;s:${old.length + 2}:"${old}/x";}`}');`,
      'homedir/public_html/path.php': `<?php require '${old}/wp-load.php'; echo get_option('paths')[0];`,
      'homedir/public_html/wp-content/task.php': `<?php $env = parse_ini_file('/home2/alice/public_html/shop.ini');
        echo (new mysqli($env['DB_HOST'], $env['DB_USERNAME'], $env['DB_PASSWORD'], $env['DB_DATABASE']))->query('SELECT id FROM orders')->fetch_column();`,
      'homedir/public_html/shop.ini': account('')['homedir/shop/.env'],
      'cron/alice': `0 3 * * * /usr/local/bin/php ${old}/wp-content/task.php`,
    }
    // Packed by GNU tar, as cPanel's are.
    const root = join(folder, 'cpmove-alice/homedir/public_html')
    execFileSync('tar', ['-xC', folder], { input: await tar(files) })
    if (isThorough)
      execFileSync('tar', ['-xC', root, '--skip-old-files'], {
        input: execFileSync('tar', ['-chC', join(home, 'public'), '.'], { maxBuffer: 2 ** 28 }),
      })
    const archive = execFileSync('tar', ['-cC', folder, '-I', 'gzip -1', 'cpmove-alice'], {
      maxBuffer: 2 ** 28,
    })
    const staff = new Caller(through(demo.server))
    await ok(staff.post('/user/login', { username: demoEmails.staff, password: demoPassword }))
    const move = (file: Buffer, more = {}) =>
      importArchive(staff, () => demo.worker.drain(), file, { site_id: florist.id, ...more })

    const { error, report } = await move(archive)
    expect(error).toBeNull()
    expect(report.checks.map((row) => [row.name, row.source - row.left_out - row.here])).toEqual([
      ['Files', 0],
      ['Database tables', 0],
      ['Messages', 0],
    ])
    const site = await siteOf(owner, florist.id, () => demo.worker.drain())
    // Its zone leads here now, so it has got a certificate.
    const curl = ['-sk', '--noproxy', '*', '--connect-to', '::127.0.0.1:']
    const page = (path: string) => execFileSync('curl', [...curl, site.url + path]).toString()
    const body = page('/')
    expect([site.domain, body]).toEqual(['www.moved.example', expect.stringContaining('<title>Old shop')])
    expect(body).toContain(`${site.url}/wp-includes/`)
    expect(page('/path.php')).toMatch(new RegExp(`^/.*/sites/${site.unix_user}/public/x$`))
    expect(page('/notes.txt')).toBe('Beside the root')
    expect(execFileSync('find', [home, '-uid', '0', '-o', '-type', 'f', '-perm', '/6002']).toString()).toBe(
      '',
    )
    const [{ job_id }] = await ok(owner.get(`${site.legacy}/cron`))
    await site.done(owner.post(`${site.legacy}/cron`, { _action: 'run', job_id }))
    expect((await ok(owner.get(`${site.legacy}/cron`)))[0].last_run.output).toBe('7')

    await florist.done(owner.post(`${florist.v1}/local-email-delivery`, { enabled: true }))
    const login = { user: 'ann@moved.example', pass: mailPassword }
    await sendMail(smtp, { from: stranger, to: 'sales@moved.example', subject: 'Forwarded' })
    await arrived(login, 'Subject: Forwarded')
    await expect(inbox({ ...login, pass: 'another' })).rejects.toThrow()
    const client = await openInbox(imap, login)
    expect(await client.status('Entwürfe', { messages: true })).toMatchObject({ messages: 1 })
    await client.logout()

    expect((await move(await tar(files))).counts.Messages).toEqual([0, 3, 1])
    const subjects = (await inbox(login)).map((source) => /Subject: (\w+)/.exec(source)![1])
    expect(subjects.sort()).toEqual(['Forwarded', 'Packed', 'Read'])
    if (!isThorough) return
    const broken = await move(await tar({ ...files, 'mysql/alice_shop.sql': 'CREATE TABEL x;' }), {
      replace: true,
    })
    expect(broken.error).toMatch(/left as it was.*_shop does not load. ERROR 1064/)
    expect(page('/')).toContain('<title>Old shop')
  })

  test('a deleted box and a deleted site leave nothing behind', async () => {
    const boxes = join(hostFolder, 'mail/boxes', bakery.unix_user)
    const before = (await readdir(boxes)).length
    await bakery.done(owner.post(`${bakery.legacy}/email/box`, { _action: 'remove', username: 'small' }))
    expect(await readdir(boxes)).toHaveLength(before - 1)
    await ok(owner.call('DELETE', bakery.legacy))
    await demo.worker.drain()
    expect([boxes, join(hostFolder, 'run', bakery.unix_user)].filter(existsSync)).toEqual([])
    expect((await readdir(join(hostFolder, 'daemons'))).join()).not.toContain('container')
  })
})

import { gzipSync } from 'node:zlib'
import { Header } from 'tar'
import { beforeAll, expect, test } from 'vitest'
import { ok } from '#test/support/caller.ts'
import { account, importArchive, link, tar, targz, type Files } from '#test/support/cpanel.ts'
import { usePortal } from '#test/support/portal.ts'
import { buyPlan } from '#test/support/shopping.ts'
import { siteOf } from '#test/support/site-owner.ts'

const portal = usePortal()
let staff, owner, untouched
const settle = () => portal.settle()
const newSite = async () => siteOf(owner, (await buyPlan(owner)).site_id, settle)
const run = async (site, files: Files | Buffer, more = {}) =>
  importArchive(staff, settle, Buffer.isBuffer(files) ? files : await targz(files), {
    site_id: site.id,
    ...more,
  })
const read = async (site, path: string) => (await owner.get(`${site.v1}/file/download?path=${path}`)).text
const tables = [
  'site_domains',
  'site_databases',
  'mail_boxes',
  'dns_records',
  'site_commands',
  'site_backups',
  'tasks',
]
const sizes = (names = tables) =>
  portal.rows(`select ${names.map((name) => `(select count(*) from ${name}) as ${name}`)}`)

beforeAll(async () => {
  ;[staff, owner] = [await portal.signIn('staff'), await portal.signIn('new')]
  untouched = await newSite()
})

test('a dry run changes nothing and gives the report of the import, which can be run again', async () => {
  const [site, files] = [await newSite(), account('rye.example')]
  const [before, quiet] = [await sizes(), await sizes(['outbox', 'invoices', 'ledger_entries'])]
  const dry = await run(site, files, { dry_run: true })
  expect(dry.error).toBeNull()
  expect(await sizes()).toEqual(before)
  expect((await site.visit('/')).body).not.toBe('Moved in')

  const real = await run(site, files)
  expect(real.counts).toEqual({
    Domains: [2, 0, 1],
    Files: [7, 0, 4],
    Databases: [2, 0, 1],
    'Database users': [2, 0, 0],
    Mailboxes: [2, 0, 1],
    Messages: [3, 0, 1],
    Forwarders: [2, 0, 1],
    'DNS zones': [1, 0, 0],
    'DNS records': [5, 0, 3],
    'Scheduled tasks': [1, 0, 2],
    'Other settings': [0, 0, 1],
  })
  expect([dry.counts, dry.notes]).toEqual([real.counts, real.notes])
  expect(real.report.checks).toEqual([
    { name: 'Files', source: 11, left_out: 4, here: 7 },
    { name: 'Messages', source: 4, left_out: 1, here: 3 },
  ])
  for (const note of [
    /^ann@parked-.*ann@rye/,
    /^bob@.*new password/,
    /\.htaccess: nginx/,
    /^www.* TXT .*CNAME/,
    /PHP 7.4/,
  ])
    expect(real.notes).toContainEqual(expect.stringMatching(note))
  expect(await sizes(['outbox', 'invoices', 'ledger_entries'])).toEqual(quiet)

  expect((await ok(owner.get(site.v1))).domain).toBe('rye.example')
  expect(await read(site, 'public/copy.html')).toBe('Moved in')
  expect(await read(site, 'public/notes.txt')).toBe('Beside the root')
  expect(await read(site, 'public/wp-config.php')).toContain(
    `alice_old');\ndefine( 'DB_NAME', '${site.unix_user}_wp' )`,
  )
  expect(await ok(owner.get(`${site.legacy}/cron`))).toMatchObject([
    { script: 'php $HOME/public/wp-cron.php >/dev/null 2>&1', enabled: false },
  ])
  const [{ quota_bytes }] = await ok(owner.get(`${site.legacy}/email/box`))
  expect(quota_bytes).toBe(262_144_000)
  const { ip } = await ok(owner.get(site.v1))
  const records = await portal.rows(
    `select host || ' ' || target as text from dns_records where host like '%rye.example'`,
  )
  expect(records.map(({ text }) => text)).toEqual(
    expect.arrayContaining([
      `rye.example ${ip}`,
      `rye.example v=spf1 ip4:${ip} +a +mx ~all`,
      'shop.rye.example 198.51.100.7',
      expect.stringContaining('._domainkey.rye.example v=DKIM1'),
    ]),
  )

  await site.put('new.txt', 'Made here')
  const newer = { ...files, 'homedir/mail/rye.example/ann/new/1700000000.M1.old': 'Subject: Late\n\n' }
  const after = await sizes()
  const again = await run(site, newer)
  for (const [kind, [added, , leftOut]] of Object.entries<number[]>(real.counts))
    expect(again.counts[kind], kind).toEqual([kind === 'Messages' ? 1 : 0, added, leftOut])
  expect([await sizes(), await read(site, 'public/new.txt')]).toEqual([after, 'Made here'])
  expect((await run(site, files, { domain: 'shop-rye.example' })).error).toContain('holds rye.example')
  await run(site, { ...newer, 'homedir/public_html/index.html': 'Newer' }, { replace: true })
  expect(await read(site, 'public/index.html')).toBe('Newer')
})

test('an addon domain comes from an older archive into a site of its own, with its database and its task', async () => {
  const [site, entries] = [await newSite(), Object.entries(account('oat.example'))]
  const home = entries.flatMap(([path, file]) =>
    path.startsWith('homedir/') && !file['linkname']?.startsWith('cpmove') ? [[path.slice(8), file]] : [],
  )
  const rest = Object.fromEntries(entries.filter(([path]) => !path.startsWith('homedir/')))
  const archive = await tar(
    { ...rest, 'homedir.tar': await tar(Object.fromEntries(home), './') },
    './backup-1.2.2014_alice/',
  )
  const { counts, error } = await run(site, archive, { domain: 'https://www.Shop-Oat.example/' })
  expect([error, counts]).toMatchObject([null, { Databases: [1, 0, 2], Mailboxes: [0, 0, 3] }])
  expect((await ok(owner.get(site.v1))).web_root).toBe('public')
  const user = (await ok(owner.get(`${site.legacy}/mysql/user`))).find(({ name }) => name === 'clerk')
  expect(await read(site, 'public/.env')).toBe(
    `DB_HOST=localhost\nDB_DATABASE=${site.unix_user}_shop\nDB_USERNAME=${user.fqun}\nDB_PASSWORD="${await site.reveal(user.password)}"\n`,
  )
  expect(await ok(owner.get(`${site.legacy}/cron`))).toMatchObject([
    { script: 'php $HOME/public/artisan day:$(date +%F)' },
  ])
})

const plus = (files: Files) => targz({ ...account('spelt.example'), ...files })
function hugeFile() {
  const block = Buffer.alloc(512)
  new Header({ path: 'cpmove-alice/homedir/zeros', type: 'File', size: 7 * 1024 ** 3, mode: 0o644 }).encode(
    block,
  )
  return gzipSync(block)
}

test.each<[string, () => Buffer | Promise<Buffer>, string]>([
  ['a .. path', () => plus({ 'homedir/public_html/../../../x': 'x' }), '../x” leads out of the archive'],
  [
    'a .. path in homedir.tar',
    async () => plus({ 'homedir.tar': await tar({ x: 'x' }, '../') }),
    '“../x” leads out',
  ],
  ['an absolute path', () => tar({ x: 'x' }, '/srv/'), '“/srv/x” leads out'],
  [
    'an absolute link',
    () => plus({ 'homedir/public_html/x': link('/srv/other') }),
    'out of the account, to “/srv/other”',
  ],
  [
    'a climbing link',
    () => plus({ 'homedir/lib/x': link('../../bob') }),
    'out of the account, to “../../bob”',
  ],
  [
    'an outward hard link',
    () => plus({ 'homedir/x': { type: 'link', linkname: '../x' } }),
    '“../x” leads out',
  ],
  ['a file below a link', () => plus({ 'homedir/access-logs/x': 'x' }), 'written through a link'],
  ['an enormous size', hugeFile, 'unpacks to more than 2 GB'],
  ['half of its bytes', async () => (await plus({})).subarray(0, 1200), 'cut short or damaged'],
  ['no tar inside', () => gzipSync('SELECT 1;'.repeat(500)), 'cut short or damaged'],
  ['no account', () => plus({ 'cp/alice': undefined }), 'not the full backup of one cPanel account'],
])('an archive with %s is refused with the reason, and changes nothing', async (_, make, reason) => {
  const before = await sizes()
  expect(await run(untouched, await make())).toMatchObject({
    status: 'failed',
    error: expect.stringContaining(reason),
  })
  expect(await sizes()).toEqual(before)
})

test('a domain that another account holds is left out with its zone and its mail', async () => {
  await ok((await portal.signIn('partner')).post('/dns-zone', { domain: 'taken.example' }))
  const { counts, notes } = await run(untouched, account('taken.example'), { dry_run: true })
  expect(counts).toMatchObject({ Domains: [1, 0, 2], 'DNS zones': [0, 0, 1], Forwarders: [0, 0, 3] })
  expect(notes).toContainEqual(expect.stringMatching(/^taken.example: Another account holds/))
})

test('only a tar archive is taken, and it is deleted after a week', async () => {
  const path = '/api/v1/staff/cpanel/archive'
  const reply = await staff.post(`${path}?filename=a.zip`, 'PK', {
    'content-type': 'application/octet-stream',
  })
  expect(reply.error.fields).toEqual({ file: expect.stringContaining('.tar.gz') })
  await portal.rows(
    `update jobs set run_at = run_at - interval '7 days' where name = 'imports.expire-cpanel-archive'`,
  )
  await settle()
  expect(await ok(staff.get(path))).toEqual([])
})

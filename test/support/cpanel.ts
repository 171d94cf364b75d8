// Account archives in the layout that cPanel documents. None comes from a cPanel server.
import { createHash } from 'node:crypto'
import { buffer } from 'node:stream/consumers'
import { gzipSync } from 'node:zlib'
import { pack, type Header } from 'tar-stream'
import { encrypt } from 'unixcrypt'
import { ok, type Caller } from './caller.ts'

export type Files = Record<string, string | Buffer | (Partial<Header> & { text?: string }) | undefined>

export const link = (linkname: string) => ({ type: 'symlink' as const, linkname })
export const mailPassword = 'an old "pässword"'
const shopPassword = "it's $ecret"
const sha1 = (bytes: string | Buffer) => createHash('sha1').update(bytes).digest()
const message = (subject: string) => `From: old@elsewhere.example\nSubject: ${subject}\n\nHello\n`

export function tar(files: Files, top = 'cpmove-alice/') {
  const archive = pack()
  for (const [path, file] of Object.entries(files)) {
    const name = top + path
    if (typeof file === 'string' || Buffer.isBuffer(file)) archive.entry({ name }, file)
    else if (file) archive.entry({ name, ...file }, file.text ?? '')
  }
  archive.finalize()
  return buffer(archive)
}

export const targz = async (files: Files) => gzipSync(await tar(files), { level: 1 })

/** A WordPress account with a parked domain, and an addon domain that has an app of its own. */
export function account(domain: string): Files {
  const [parked, addon] = [`parked-${domain}`, `shop-${domain}`]
  const box = `homedir/mail/${domain}/ann`
  return {
    'cp/alice': `# cPanel -- If you edit this file, run updateuserdomains\nDNS=${domain}\nIP=198.51.100.7\nUSER=alice\n`,
    homedir_paths: '/home2/alice\n',
    'homedir/www': link('public_html'),
    'homedir/access-logs': link('/etc/apache2/logs/domlogs/alice'),
    'homedir/public_html': { type: 'directory', mode: 0o750 },
    'homedir/public_html/index.html': 'Moved in',
    'homedir/public_html/wp-config.php': `<?php
// define('DB_NAME', 'alice_old');
define( 'DB_NAME', 'alice_wp' );
define( 'DB_USER', 'alice_wp' );
define( 'DB_PASSWORD', 'it\\'s old' );
define( 'DB_HOST', '127.0.0.1' );
$table_prefix = 'wp_';
require_once ABSPATH . 'wp-settings.php';
`,
    'homedir/public_html/private/.htaccess': 'Require all denied\n',
    [`homedir/public_html/${'größe/'.repeat(30)}menu.txt`]: { text: 'Rye', mode: 0o4777 },
    'homedir/public_html/notes.txt': link('/home2/alice/lib/notes.txt'),
    'homedir/public_html/copy.html': {
      type: 'link',
      linkname: 'cpmove-alice/homedir/public_html/index.html',
    },
    'homedir/lib/notes.txt': 'Beside the root',
    'homedir/shop/public/index.html': 'The shop',
    'homedir/shop/.env': `DB_HOST=127.0.0.1\nDB_DATABASE=alice_shop\nDB_USERNAME=alice_clerk\nDB_PASSWORD="${shopPassword}"\n`,
    [`homedir/etc/${domain}/passwd`]: `ann:x:1001:1001::/home2/alice/mail/${domain}/ann:/home2/alice\nbob:x:1001:1001:::\n`,
    [`homedir/etc/${domain}/shadow`]: `ann:${encrypt(mailPassword, '$6$saltsalt')}:19000::::::\nbob:*LOCKED*$6$x$y:19000::::::\n`,
    [`homedir/etc/${domain}/quota`]: 'ann:262144000\n',
    [`homedir/etc/${parked}/shadow`]: `ann:${encrypt('another', '$6$saltsalt')}:19000::::::\n`,
    'homedir/mail/.ann@mail_example': link(`${domain}/ann`),
    'homedir/mail/new/1600000000.M1.old': message('Cron'),
    [`${box}/cur/1600000001.M1.old:2,S`]: message('Read'),
    [`${box}/new/1600000002.M1.old,S=${message('Packed').length}`]: gzipSync(message('Packed')),
    [`${box}/.Entwürfe/cur/1600000003.M1.old:2,`]: {
      type: 'link',
      linkname: `cpmove-alice/${box}/cur/1600000001.M1.old:2,S`,
    },
    [`${box}/dovecot.index`]: 'stale',
    'mysql/alice_wp.sql': `CREATE TABLE wp_options (option_name text, option_value text);\nINSERT INTO wp_options VALUES ('home','https://${domain}');\n`,
    'mysql/alice_shop.sql': 'CREATE TABLE orders (id int);\nINSERT INTO orders VALUES (7);\n',
    'mysql/roundcube.sql': 'CREATE TABLE contacts (id int);\n',
    'mysql.sql': `-- cPanel mysql backup
GRANT USAGE ON *.* TO 'alice_clerk'@'localhost' IDENTIFIED BY PASSWORD '*${sha1(sha1(shopPassword)).toString('hex').toUpperCase()}';
GRANT SELECT, INSERT ON \`alice\\_shop\`.* TO 'alice_clerk'@'localhost';
GRANT ALL PRIVILEGES ON \`alice\\_wp\`.* TO 'alice_wp'@'localhost';
`,
    'userdata/main': `---\naddon_domains:\n  ${addon}: shop.${domain}\nmain_domain: ${domain}\nparked_domains:\n  - ${parked}\nsub_domains:\n  - shop.${domain}\n`,
    [`userdata/${domain}`]:
      '---\ndocumentroot: /home2/alice/public_html\nhomedir: /home2/alice\nphpversion: ea-php74\n',
    [`userdata/shop.${domain}`]: '---\ndocumentroot: /home2/alice/shop/public\n',
    [`va/${domain}`]: `team@${domain}: sales@${domain}\nsales@${domain}: ann@${domain}, boss@elsewhere.example\nbot@${domain}: "|/home2/alice/bot --to a,b"\n*: ":fail: No Such User Here"\n`,
    'cron/alice': `MAILTO=""
SHELL="/bin/bash"
*/15 * * * * /usr/local/bin/php /home2/alice/public_html/wp-cron.php >/dev/null 2>&1
@reboot /home2/alice/start
0 3 * * * /usr/local/bin/ea-php81 ~/shop/artisan day:$(date +\\%F)
`,
    [`dnszones/${domain}.db`]: `; Zone file for ${domain}
$TTL 14400
${domain}.	86400	IN	SOA	ns1.old.example.	root.old.example. (
		2024010101 ;Serial Number
		3600 1800 1209600 86400 )
${domain}.	86400	IN	NS	ns1.old.example.
${domain}.	14400	IN	A	198.51.100.7
${domain}.	14400	IN	MX	0	${domain}.
${domain}.	14400	IN	TXT	"v=spf1 +a +mx ~all"
www	14400	IN	CNAME	${domain}.
www	14400	IN	TXT	"beside a CNAME"
cpanel	14400	IN	A	198.51.100.7
shop	14400	IN	A	198.51.100.7
`,
    [`apache_tls/${domain}`]: 'A certificate',
  }
}

/** Uploads the archive and runs an import to its end. Counts are `[added, present, left out]`. */
export async function importArchive(
  staff: Caller,
  settle: () => Promise<void>,
  archive: Buffer,
  body: object,
) {
  const path = '/api/v1/staff/cpanel'
  const type = { 'content-type': 'application/octet-stream' }
  const { id: archive_id } = await ok(
    staff.post(`${path}/archive?filename=cpmove-alice.tar.gz`, archive, type),
  )
  const { id } = await ok(staff.post(`${path}/import`, { archive_id, dry_run: false, ...body }))
  await settle()
  const run = await ok(staff.get(`/api/v1/staff/import/${id}`))
  const notes = await ok(staff.get(`/api/v1/staff/import/${id}/note?pageSize=250`))
  const counts = (run.report?.counts ?? []).map((row) => [row.kind, [row.added, row.present, row.left_out]])
  return {
    ...run,
    counts: Object.fromEntries(counts),
    notes: notes.map(({ item, reason }) => `${item}: ${reason}`),
  }
}

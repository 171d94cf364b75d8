import { createHash } from 'node:crypto'
import { dirname, join } from 'node:path'
import { Readable } from 'node:stream'
import { Refusal } from '#platform/ports/refusal.ts'
import type { Update } from '#platform/ports/web-host-care.ts'
import { compareVersions } from '#shared/site-care.ts'
import { requireFeature } from '../../system/programs.ts'
import type { HostContext, Site } from '../host-context.ts'
import { runAsSite, writeSiteFile } from '../site-files.ts'
import { inWorkshop, refuseAs } from '../workshop.ts'
import { readSoftware } from './read-software.ts'
import { unpackArchive } from './unpack-archive.ts'
import { download } from './update-source.ts'

const STEP = { deadlineSeconds: 600 }
const UPGRADED = 'porthole: upgraded'

/** What wp-admin/upgrade.php does. Plugins are not loaded while WordPress is installing. */
const UPGRADE_DATABASE = `
define('WP_INSTALLING', true);
$_SERVER['HTTP_HOST'] = $_SERVER['SERVER_NAME'] = $argv[2];
$_SERVER['REQUEST_URI'] = '/';
require $argv[1] . '/wp-load.php';
require ABSPATH . 'wp-admin/includes/upgrade.php';
wp_upgrade();
if ((int) get_option('db_version') === $wp_db_version) echo '${UPGRADED}';`

export function wordpressFolder({ paths, state }: Site): string {
  return join(paths.documentRoot, state.webRoot ?? '')
}

async function fetchArchive(site: Site, source: URL, update: Update, file: string): Promise<string> {
  const hash = createHash('sha256')
  async function* hashed(): AsyncGenerator<Uint8Array> {
    for await (const chunk of await download(source, update.url)) {
      hash.update(chunk)
      yield chunk
    }
  }
  await runAsSite(site, ['dd', `of=${file}`, 'bs=64K', 'status=none'], {
    ...STEP,
    input: Readable.from(hashed()),
  })
  const sha256 = hash.digest('hex')
  if (update.sha256 && update.sha256 !== sha256)
    throw new Refusal('archive_changed', 'The archive is no longer the one that was tried on the copy.')
  return sha256
}

async function replace(site: Site, from: string, to: string, retired: string): Promise<void> {
  await runAsSite(site, ['mv', '-T', to, retired], { accept: [0, 1] })
  await runAsSite(site, ['mv', '-T', from, to])
}

/** `wp-content` and `wp-config.php` stay. Visitors get WordPress's maintenance page meanwhile. */
async function replaceCore(host: HostContext, site: Site, fresh: string, workshop: string): Promise<void> {
  const root = wordpressFolder(site)
  const notice = join(root, '.maintenance')
  await writeSiteFile(site, notice, `<?php $upgrading = ${Math.floor(Date.now() / 1000)};`, '644')
  try {
    for (const name of ['wp-admin', 'wp-includes'])
      await replace(site, join(fresh, name), join(root, name), join(workshop, `retired-${name}`))
    const files = [
      'find',
      fresh,
      '-maxdepth',
      '1',
      '-type',
      'f',
      '!',
      '-name',
      'wp-config.php',
      '!',
      '-name',
      '.*',
    ]
    await runAsSite(site, [...files, '-exec', 'mv', '-f', '-t', root, '{}', '+'])
    const php = [
      `php${site.state.php.version}`,
      '-d',
      `mysqli.default_socket="${host.layout.mariadb.socket}"`,
    ]
    const output = await runAsSite(
      site,
      [...php, '-r', UPGRADE_DATABASE, root, site.state.domains[0] ?? ''],
      STEP,
    )
    if (!output.includes(UPGRADED))
      throw new Refusal('update_failed', 'WordPress could not bring its database up to date.')
  } finally {
    await runAsSite(site, ['rm', '-f', notice])
  }
}

/** The archive is unpacked and checked beside the site, which changes only by renames at the end. */
export function installUpdate(host: HostContext, site: Site, source: URL, update: Update): Promise<string> {
  requireFeature('updates')
  const { kind, slug, version } = update
  return inWorkshop(site, async (workshop) => {
    const [archive, unpacked, fresh] = [
      join(workshop, 'update.zip'),
      join(workshop, 'unpacked'),
      join(workshop, 'fresh'),
    ]
    const sha256 = await fetchArchive(site, source, update, archive)
    const top = join(unpacked, await unpackArchive(site, archive, unpacked))
    const place = kind === 'core' ? '' : `wp-content/${kind}s/${slug}`
    const isOneFile = kind === 'plugin' && slug.endsWith('.php')
    await runAsSite(site, ['mkdir', '-p', dirname(join(fresh, place))])
    await runAsSite(site, ['mv', '-T', isOneFile ? join(top, slug) : top, join(fresh, place)])

    const [coming, present] = (
      await Promise.all([fresh, wordpressFolder(site)].map((at) => readSoftware(site, at)))
    ).map((all) => all.find((each) => each.kind === kind && each.slug === slug))
    if (!coming || compareVersions(coming.version, version) !== 0)
      throw new Refusal('bad_archive', `The archive does not hold version ${version} of ${slug}.`)
    if (!present) throw new Refusal('not_installed', `The site no longer has ${slug}.`)
    if (coming.file !== present.file)
      throw new Refusal(
        'bad_archive',
        `Its main file is no longer ${present.file}, so WordPress would turn it off.`,
      )

    if (kind === 'core') await replaceCore(host, site, fresh, workshop)
    else
      await replace(site, join(fresh, place), join(wordpressFolder(site), place), join(workshop, 'retired'))
    return sha256
  }).catch(refuseAs(site, 'update_failed', 'The update could not be installed.'))
}

import { existsSync } from 'node:fs'
import { readdir } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { isOpenToAll } from '../../system/folders.ts'
import { DEBIAN_WORDPRESS, missingWordpress } from '../../system/programs.ts'
import type { Site } from '../host-context.ts'
import { runAsSite } from '../site-files.ts'

const DEBIAN_THEMES = '/var/lib/wordpress/wp-content/themes'
/** In Debian's package both lead to settings under /etc. */
const LEFT_OUT = ['wp-config.php', '.htaccess']

/** The folder to install from, if this host has one. A configured folder that cannot work is an error. */
export async function findWordpress(
  configured: string | undefined,
  isolated: boolean,
): Promise<string | undefined> {
  if (configured === undefined) return missingWordpress().length === 0 ? DEBIAN_WORDPRESS : undefined
  const source = resolve(configured)
  if (!existsSync(join(source, 'wp-settings.php'))) {
    throw new Error(`${source} is not an unpacked WordPress: it has no wp-settings.php.`)
  }
  if (isolated && !(await isOpenToAll(source))) {
    throw new Error(
      `Sites copy WordPress as their own users, who may not enter ${source}. Move it, say to /opt.`,
    )
  }
  return source
}

/** Links are followed, so the site ends up with files that it owns and can update. */
export async function copyWordpress(site: Site, source: string, target: string): Promise<void> {
  const copy = ['cp', '--recursive', '--dereference', '--no-preserve=mode']
  const entries = (await readdir(source)).filter((name) => !LEFT_OUT.includes(name))
  await runAsSite(site, ['mkdir', target])
  await runAsSite(site, [...copy, ...entries.map((name) => join(source, name)), target])
  if (source === DEBIAN_WORDPRESS && existsSync(DEBIAN_THEMES)) {
    await runAsSite(site, [...copy, DEBIAN_THEMES, join(target, 'wp-content')])
  }
}

import { existsSync } from 'node:fs'
import { DEBIAN_WORDPRESS } from '../../system/programs.ts'
import type { Build } from '../apps/build.ts'
import { ACTIVATE_PLUGIN, INSTALL_SCRIPT, INSTALLED, OFFLINE_PLUGIN, wpConfig } from './php-sources.ts'

const DEBIAN_THEMES = '/var/lib/wordpress/wp-content/themes'
/** In Debian's package both lead to settings under /etc. */
export const LEFT_OUT = ['wp-config.php', '.htaccess']

/** WordPress ends with exit code 0 even when it gives up. */
async function expectInstalled(running: Promise<string>): Promise<void> {
  const output = await running
  if (output.endsWith(INSTALLED)) return
  throw new Error(
    `WordPress did not finish installing: ${output
      .replace(/<[^>]*>/g, '')
      .trim()
      .slice(-500)}`,
  )
}

/** `plugin` is the source of an app that is a plugin, such as WooCommerce. */
export async function installWordpress(
  build: Build,
  source: string,
  plugin: string | undefined,
): Promise<void> {
  const { installer, url, title, admin } = build
  if (source === DEBIAN_WORDPRESS && existsSync(DEBIAN_THEMES))
    await build.copy([DEBIAN_THEMES], 'wp-content')
  await build.write('wp-config.php', wpConfig(build.database))
  if (build.isLocal) await build.write('wp-content/mu-plugins/local-host.php', OFFLINE_PLUGIN, '644')
  await expectInstalled(build.php(INSTALL_SCRIPT, { url, title, admin }))
  if (!plugin) return
  await build.copy([`${plugin}/.`], `wp-content/plugins/${installer}`)
  await expectInstalled(build.php(ACTIVATE_PLUGIN, { url, plugin: `${installer}/${installer}.php` }))
}

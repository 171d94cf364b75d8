import { join } from 'node:path'
import type { AppInstallation } from '#platform/ports/web-host.ts'
import { messageOf } from '../../system/errors.ts'
import type { HostContext, Site } from '../host-context.ts'
import { runAsSite, writeSiteFile } from '../site-files.ts'

const STEP = { deadlineSeconds: 1500 }

/** An app being put together, out of the web server's reach. Paths start at its folder, and the site's user does all. */
export interface Build extends AppInstallation {
  siteKey: string
  isLocal: boolean
  searchEngine: URL | undefined
  copy: (from: string[], to: string) => Promise<void>
  write: (path: string, text: string, mode?: '600' | '644') => Promise<void>
  remove: (...paths: string[]) => Promise<void>
  /** Runs PHP code, which finds `orders` in `$orders`, and gives what it printed. */
  php: (code: string, orders: object) => Promise<string>
  /** Runs one of the app's own command-line scripts. */
  command: (script: string, ...args: string[]) => Promise<string>
}

/** Every user can read a process's arguments, so a script gets its own on standard input. */
const RUN_SCRIPT = `
$_SERVER['argv'] = $argv = $orders->argv;
$_SERVER['argc'] = $argc = count($argv);
$_SERVER['SCRIPT_FILENAME'] = $_SERVER['SCRIPT_NAME'] = $_SERVER['PHP_SELF'] = $argv[0];
require $argv[0];`

export function startBuild(
  host: HostContext,
  site: Site,
  installation: AppInstallation,
  searchEngine: URL | undefined,
): Build {
  const { staging, home, temp } = site.paths
  const at = (path: string): string => join(staging, path)
  const { socket } = host.layout.mariadb

  async function php(code: string, orders: object): Promise<string> {
    // In a file, so that the PHP processes which an installer starts have these settings too.
    const settings = [`mysqli.default_socket="${socket}"`, `pdo_mysql.default_socket="${socket}"`]
    const ini = [...settings, 'memory_limit=2G', 'zend.exception_ignore_args=1', 'sendmail_path=/bin/true']
    await writeSiteFile(site, join(temp, 'installer/php.ini'), ini.join('\n'), '600')
    const env = { HOME: home, TMPDIR: temp, MYSQL_UNIX_PORT: socket, PHP_INI_SCAN_DIR: `:${temp}/installer` }
    const start =
      '$orders = json_decode(stream_get_contents(STDIN), false, 8, JSON_THROW_ON_ERROR); chdir($orders->folder);'
    const input = JSON.stringify({ ...orders, folder: staging })
    return runAsSite(site, [`php${site.state.php.version}`, '-r', start + code], {
      ...STEP,
      env,
      input,
    }).catch((error: unknown) => {
      // An installer that fails may print what it was given.
      const { admin, database } = installation
      throw new Error(messageOf(error).replaceAll(admin.password, '…').replaceAll(database.password, '…'))
    })
  }

  return {
    ...installation,
    siteKey: site.state.key,
    isLocal: host.local,
    searchEngine,
    /** Links are followed, so the site ends up with files that it owns and can update. */
    async copy(from, to) {
      await runAsSite(site, ['mkdir', '-p', at(to)])
      await runAsSite(site, ['cp', '--recursive', '--dereference', ...from, at(to)], STEP)
      await runAsSite(site, ['chmod', '-R', 'u+w,go+rX', at(to)])
    },
    write: (path, text, mode = '600') => writeSiteFile(site, at(path), text, mode),
    remove: async (...paths) => void (await runAsSite(site, ['rm', '-rf', ...paths.map(at)])),
    php,
    command: (script, ...args) => php(RUN_SCRIPT, { argv: [at(script), ...args] }),
  }
}

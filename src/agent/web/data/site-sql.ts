import { randomBytes } from 'node:crypto'
import type { Readable } from 'node:stream'
import { streamCommand } from '../../system/run-command.ts'
import { keeperName, openToKeeper } from '../databases.ts'
import type { HostContext, Site } from '../host-context.ts'
import type { Mariadb } from '../mariadb.ts'
import { runAsSite } from '../site-files.ts'
import { LONG } from '../workshop.ts'

/** MariaDB's own programs, run as the site's Unix user with rights on the site's databases alone. */
export interface SiteSql {
  site: Site
  mariadb: Mariadb
  login: { socket: string; user: string; password: string }
  dump: (database: string, flags: string[], tables?: string[]) => Readable
  dumpToFile: (database: string, file: string) => Promise<void>
  load: (database: string, sql: Readable) => Promise<void>
}

export const WHOLE_DATABASE = ['--routines', '--events', '--triggers']

/**
 * What would tie a dump to its first server: its database's name, its definers, MySQL 8's collations. A line is
 * emptied and not deleted, so that an error names the right one.
 */
const PORTABLE = [
  String.raw`1s/^\xef\xbb\xbf//`,
  '/^(CREATE|ALTER|DROP) DATABASE .*;{1,2}\\s*$/z',
  '/^\\/\\*![0-9]+ DROP DATABASE /z',
  '/^USE `?[^ ]+`?;\\s*$/z',
  '/^(\\/\\*!|CREATE )/s/DEFINER=`[^`]*`@`[^`]*`//',
  '/^(INSERT|REPLACE|\\()/!s/utf8mb4_0900_ai_ci/utf8mb4_unicode_520_ci/g',
].flatMap((script) => ['-e', script])

/** The same for a site throughout the agent's life, so that two of its operations can overlap. */
const passwords = new Map<string, string>()

export async function openSiteSql(host: HostContext, mariadb: Mariadb, site: Site): Promise<SiteSql> {
  const { key } = site.state
  const password = passwords.get(key) ?? randomBytes(24).toString('base64url')
  passwords.set(key, password)
  await mariadb.asAdministrator((connection) => openToKeeper(connection, key, password))
  const login = { socket: host.layout.mariadb.socket, user: keeperName(key), password }
  const options = { ...LONG, as: site.account, env: { MYSQL_PWD: password } }
  const client = (program: string): string[] => [
    program,
    '--no-defaults',
    `--socket=${login.socket}`,
    `--user=${login.user}`,
    '--default-character-set=utf8mb4',
    '--max-allowed-packet=1G',
  ]
  const dumper = [...client('mariadb-dump'), '--single-transaction', '--hex-blob', '--no-tablespaces']

  return {
    site,
    mariadb,
    login,
    dump: (database, flags, tables = []) =>
      streamCommand([...dumper, ...flags, '--', database, ...tables], {
        ...options,
        accept: flags.includes('--force') ? [0, 2] : [0],
      }),
    async dumpToFile(database, file) {
      await runAsSite(site, [...dumper, ...WHOLE_DATABASE, `--result-file=${file}`, database], options)
    },
    async load(database, sql) {
      const input = streamCommand(['sed', '-E', ...PORTABLE], {
        ...options,
        env: { LC_ALL: 'C' },
        input: sql,
      })
      await runAsSite(site, [...client('mariadb'), '--binary-mode', database], { ...options, input })
    },
  }
}

import type { Replacements } from '#platform/ports/web-host-data.ts'
import { listTables } from '../databases.ts'
import type { Site } from '../host-context.ts'
import { runAsSite } from '../site-files.ts'
import { LONG } from '../workshop.ts'
import { REWRITE_DATABASE, REWRITE_FILES } from './rewrite-sources.ts'
import { scrubStatements } from './scrub.ts'
import type { SiteSql } from './site-sql.ts'

/** Where the apps that we know keep their database login and their address. */
const SETTINGS_FILES = [
  'wp-config.php',
  '.env',
  '.env.local',
  '.env-app.local',
  'app/etc/env.php',
  'config/db.php',
  'config/parameters.yml',
  'sites/default/settings.php',
  'web/sites/default/settings.php',
  'system/user/config/config.php',
]

export interface Rewriting {
  addresses: Replacements
  texts: Replacements
}

async function runPhp(site: Site, source: string, orders: object): Promise<void> {
  await runAsSite(site, [`php${site.state.php.version}`, '-r', source], {
    ...LONG,
    input: JSON.stringify(orders),
  })
}

/**
 * Files that `keepFrom` has are taken from there instead. Any other file that holds one of `passwords` gets `texts`
 * replaced too, or a copy of an app that we do not know would go on writing to its original's database.
 */
export function rewriteSettings(
  site: Site,
  folder: string,
  rewriting: Rewriting,
  {
    keepFrom,
    passwords = [],
    textOnly = false,
  }: { keepFrom?: string | undefined; passwords?: string[]; textOnly?: boolean } = {},
): Promise<void> {
  return runPhp(site, REWRITE_FILES, {
    ...rewriting,
    folder,
    files: SETTINGS_FILES,
    keepFrom: keepFrom ?? null,
    passwords,
    textOnly,
  })
}

export async function rewriteDatabase(
  sql: SiteSql,
  database: string,
  rewriting: Rewriting,
  scrub: boolean,
): Promise<void> {
  const tables = scrub
    ? await sql.mariadb.asAdministrator((connection) => listTables(connection, database, ''))
    : []
  const statements = scrubStatements(tables)
  if (rewriting.addresses.length + rewriting.texts.length + statements.length === 0) return
  await runPhp(sql.site, REWRITE_DATABASE, { ...sql.login, ...rewriting, database, statements })
}

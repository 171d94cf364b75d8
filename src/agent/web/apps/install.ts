import { join } from 'node:path'
import { z } from 'zod'
import { Refusal } from '#platform/ports/refusal.ts'
import type { AppInstallation } from '#platform/ports/web-host.ts'
import { siteNotEmpty } from '../../site-rules.ts'
import { readStateFile, writeStateFile } from '../../system/state-file.ts'
import { dropTables, listTables } from '../databases.ts'
import type { HostContext, Site } from '../host-context.ts'
import type { Mariadb } from '../mariadb.ts'
import { hasFiles, runAsSite, writeSiteFile } from '../site-files.ts'
import { INSTALL_SCRIPT, INSTALLED, OFFLINE_PLUGIN, TABLE_PREFIX, wpConfig } from './php-sources.ts'
import { copyWordpress } from './source.ts'

/** `building`: the tables in `database` are ours to drop. `built`: only the move may be left to do. */
const progressSchema = z.object({ step: z.enum(['building', 'built', 'published']), database: z.string() })
type Progress = z.infer<typeof progressSchema>

export async function hasFinishedApp(site: Site): Promise<boolean> {
  const progress = await readStateFile(site.paths.installRecord, progressSchema)
  if (progress?.step === 'built') return !(await hasFiles(site, site.paths.staging))
  return progress?.step === 'published'
}

/**
 * WordPress is built beside the document root and moved there by one rename, so visitors get the holding
 * page or the finished site, and never the install wizard. A build that was cut off starts afresh.
 */
export async function installWordpress(
  { host, mariadb, source }: { host: HostContext; mariadb: Mariadb; source: string },
  site: Site,
  installation: AppInstallation,
): Promise<void> {
  const { documentRoot, staging, installRecord } = site.paths
  const database = installation.database.name
  const reach = (step: Progress['step']): Promise<void> => writeStateFile(installRecord, { step, database })

  if (await hasFiles(site, documentRoot)) throw siteNotEmpty()
  const earlier = await readStateFile(installRecord, progressSchema)
  await mariadb.asAdministrator(async (connection) => {
    if (earlier?.database !== database && (await listTables(connection, database, TABLE_PREFIX)).length > 0) {
      throw new Refusal('database_not_empty', `${database} already has WordPress tables.`)
    }
    await reach('building')
    await dropTables(connection, database, TABLE_PREFIX)
  })

  await runAsSite(site, ['rm', '-rf', staging])
  await copyWordpress(site, source, staging)
  await writeSiteFile(site, join(staging, 'wp-config.php'), wpConfig(installation.database), '600')
  if (host.local) {
    await writeSiteFile(site, join(staging, 'wp-content/mu-plugins/local-host.php'), OFFLINE_PLUGIN, '644')
  }
  await createTables(host, site, installation)

  await reach('built')
  await runAsSite(site, ['mv', '--no-target-directory', staging, documentRoot])
  await reach('published')
}

async function createTables(host: HostContext, site: Site, installation: AppInstallation): Promise<void> {
  const { url, title, admin } = installation
  const php = [`php${site.state.php.version}`, '-d', `mysqli.default_socket=${host.layout.mariadb.socket}`]
  const output = await runAsSite(site, [...php, '-d', 'zend.exception_ignore_args=1', '-r', INSTALL_SCRIPT], {
    input: JSON.stringify({ folder: site.paths.staging, url, title, admin }),
  })
  // WordPress ends with exit code 0 even when it gives up.
  if (!output.endsWith(INSTALLED)) {
    throw new Error(
      `WordPress did not finish installing: ${output
        .replace(/<[^>]*>/g, '')
        .trim()
        .slice(-500)}`,
    )
  }
}

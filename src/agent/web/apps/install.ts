import { readdir } from 'node:fs/promises'
import { join } from 'node:path'
import { z } from 'zod'
import { Refusal } from '#platform/ports/refusal.ts'
import type { AppInstallation } from '#platform/ports/web-host.ts'
import { siteNotEmpty } from '../../site-rules.ts'
import { readStateFile, writeStateFile } from '../../system/state-file.ts'
import { dropTables, listTables } from '../databases.ts'
import type { HostContext, Site } from '../host-context.ts'
import type { Mariadb } from '../mariadb.ts'
import { hasFiles, runAsSite } from '../site-files.ts'
import { TABLE_PREFIX } from '../wordpress/php-sources.ts'
import { installWordpress, LEFT_OUT } from '../wordpress/recipe.ts'
import { startBuild } from './build.ts'
import { recipes } from './recipes.ts'
import type { AppSources } from './sources.ts'

/** `building`: the tables in `database` are ours to drop. `built`: only the move may be left to do. */
const progressSchema = z.object({ step: z.enum(['building', 'built', 'published']), database: z.string() })
type Progress = z.infer<typeof progressSchema>

export async function hasFinishedApp(site: Site): Promise<boolean> {
  const progress = await readStateFile(site.paths.installRecord, progressSchema)
  if (progress?.step === 'built') return !(await hasFiles(site, site.paths.staging))
  return progress?.step === 'published'
}

/**
 * An app is built beside the document root and moved there by one rename, so visitors never get its install
 * wizard. A build that was cut off starts afresh.
 */
export async function installApp(
  { host, mariadb, sources }: { host: HostContext; mariadb: Mariadb; sources: AppSources },
  site: Site,
  installation: AppInstallation,
): Promise<void> {
  const { documentRoot, staging, installRecord } = site.paths
  const { installer } = installation
  const database = installation.database.name
  const recipe = recipes[installer]
  const prefix = recipe ? '' : TABLE_PREFIX
  const source = sources.folders[recipe ? installer : 'wordpress'] ?? ''
  const reach = (step: Progress['step']): Promise<void> => writeStateFile(installRecord, { step, database })
  const hasTables = async (): Promise<boolean> =>
    (await mariadb.asAdministrator((connection) => listTables(connection, database, prefix))).length > 0

  if (await hasFiles(site, documentRoot)) throw siteNotEmpty()
  const earlier = await readStateFile(installRecord, progressSchema)
  if (earlier?.database !== database && (await hasTables()))
    throw new Refusal('database_not_empty', `${database} already has tables that the app would overwrite.`)
  await reach('building')
  await mariadb.asAdministrator((connection) => dropTables(connection, database, prefix))
  await runAsSite(site, ['chmod', '-R', 'u+w', staging], { accept: [0, 1] })
  await runAsSite(site, ['rm', '-rf', staging])

  const build = startBuild(host, site, installation, sources.searchEngine)
  const entries = (await readdir(source)).filter((name) => recipe ?? !LEFT_OUT.includes(name))
  await build.copy(
    entries.map((name) => join(source, name)),
    '.',
  )
  if (recipe) await recipe.install(build)
  else
    await installWordpress(build, source, installer === 'wordpress' ? undefined : sources.folders[installer])
  if (!(await hasTables())) throw new Error(`The installer of ${installer} ended, and made no tables.`)

  await reach('built')
  await runAsSite(site, ['mv', '--no-target-directory', staging, documentRoot])
  await reach('published')
}

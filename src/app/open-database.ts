import { join } from 'node:path'
import * as z from 'zod'
import type { Database } from '#platform/db/database.ts'
import { migrate } from '#platform/db/migrate.ts'
import type { Logger } from '#platform/log.ts'
import { defineSetting } from '#platform/settings.ts'
import { StartupError } from '#platform/startup-error.ts'
import type { Closer } from './closer.ts'
import type { Config } from './config.ts'
import { packageRoot } from './package-info.ts'

/** What a database was first used for. The demo's logins must never meet real customers. */
const purpose = defineSetting('purpose', z.enum(['demo', 'production']).nullable(), null)

const wrongPurpose = {
  demo: 'This database holds a real portal, and the demo would add public logins to it. Use another.',
  production: 'This database holds the demo, whose logins are public. Use an empty one.',
}

export const migrationsFolder = join(packageRoot, 'migrations')

/** As it is, without migrating it. */
export async function connectDatabase(
  config: Pick<Config, 'databaseUrl' | 'dataDir'>,
  log: Logger,
  closer: Closer,
): Promise<Database> {
  // Loaded on demand: the embedded database is large, and a server has no use for it.
  const database = config.databaseUrl
    ? await (await import('#platform/db/server.ts')).openServerDatabase(config.databaseUrl, log)
    : await (await import('#platform/db/embedded.ts')).openEmbeddedDatabase(config.dataDir)
  closer.add(() => database.close())
  return database
}

export async function openDatabase(config: Config, log: Logger, closer: Closer): Promise<Database> {
  const database = await connectDatabase(config, log, closer)
  await migrate(database.db, migrationsFolder)

  const used = await purpose.read(database.db)
  if (used === null) await purpose.write(database.db, config.mode)
  else if (used !== config.mode) throw new StartupError(wrongPurpose[config.mode])
  return database
}

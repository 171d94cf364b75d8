import { addDefaultBrand } from '#features/brands/server/index.ts'
import { addStandardCatalog } from '#features/catalog/server/index.ts'
import { firstRunLink } from '#features/setup/server/index.ts'
import { systemClock } from '#platform/clock.ts'
import { createLogger } from '#platform/log.ts'
import { choosePorts } from './choose-ports.ts'
import type { Closer } from './closer.ts'
import type { Config } from './config.ts'
import { followConnections } from './follow-connections.ts'
import { openDatabase } from './open-database.ts'
import type { Pages } from './pages.ts'
import { assemblePortal, type Portal } from './portal.ts'
import { openSecrets } from './secret-key.ts'

export async function openProduction(config: Config, closer: Closer, pages?: Pages): Promise<Portal> {
  const log = createLogger(config.logLevel)
  const database = await openDatabase(config, log, closer)
  const secrets = await openSecrets(config, database.db)
  await addDefaultBrand(database.db, config.publicUrl)
  await addStandardCatalog(database.db)
  const ports = await choosePorts(config, database.db, systemClock)
  await followConnections(config, { database, secrets, log, ports }, closer)
  if (!ports.mailer.verify) log.warn('No mail server is set: mail waits in the outbox')
  if (ports.gateway.kinds.length === 0) log.warn('No card gateway is set: nobody can pay by card')
  return assemblePortal(
    config,
    { foundations: { database, clock: systemClock, secrets, log, ports }, pages },
    closer,
  )
}

/** On standard error, since the link is a secret and the log on standard output may be kept elsewhere. */
export async function announceFirstRun({ platform }: Portal): Promise<void> {
  const link = await firstRunLink(platform)
  if (link) process.stderr.write(`This portal has no administrator yet. Become the first at ${link}\n`)
}

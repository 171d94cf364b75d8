import { mkdir, rm } from 'node:fs/promises'
import { isIPv6 } from 'node:net'
import { hostname } from 'node:os'
import { join, resolve } from 'node:path'
import { destination, pino, type Logger } from 'pino'
import type { AgentAddress } from '#platform/ports/web-host.ts'
import { loadIdentity } from './identity.ts'
import type { AgentOptions } from './options.ts'
import { linkToPortal, type RunningAgent } from './portal-link.ts'
import { settlePorts } from './ports.ts'
import { bindOperations } from './protocol.ts'
import { serveDriver } from './server.ts'
import {
  numericAccounts,
  ownAccount,
  packagedAccount,
  sharedAccount,
  unixAccounts,
} from './system/accounts.ts'
import { createClosers, type Closers } from './system/closers.ts'
import { endRecordedDaemons } from './system/daemon-records.ts'
import { messageOf } from './system/errors.ts'
import { lockFile } from './system/lock.ts'
import { missingDaemons, requirePackages } from './system/programs.ts'
import { replaceFile } from './system/state-file.ts'
import { findAppSources } from './web/apps/sources.ts'
import { openRestic } from './web/data/restic.ts'
import { startWebDriver } from './web/driver.ts'
import { WEB_USER, type HostContext } from './web/host-context.ts'
import { openHostFolder } from './web/host-folder.ts'

/** Long enough for an agent that is stopping to finish. */
const LOCK_WAIT_SECONDS = 30

/** Makes this machine a web host. Resolves once the stored sites are served and the agent answers. */
export function runAgent(options: AgentOptions): Promise<RunningAgent> {
  const log = pino(
    { name: 'agent', level: options.local ? 'warn' : 'info' },
    destination({ fd: 2, sync: true }),
  )
  const closers = createClosers((error) => log.error({ reason: messageOf(error) }, 'Could not stop cleanly'))
  return linkToPortal(
    start(options, log, closers).then(
      (address) => ({ address, close: closers.closeAll }),
      async (error: unknown) => {
        await closers.closeAll()
        throw error
      },
    ),
  )
}

async function start(options: AgentOptions, log: Logger, closers: Closers): Promise<AgentAddress> {
  const { dataDir, local } = options
  requirePackages(missingDaemons())
  const users = await chooseUsers(local, log)
  const { isolated } = users.accounts
  const sources = await findAppSources(options, isolated)

  // Commands and daemons inherit it, and nginx has to read what sites write.
  process.umask(0o022)
  await mkdir(dataDir, { recursive: true, mode: 0o711 })
  await holdLock(dataDir, closers)
  const pidFile = join(dataDir, 'agent.pid')
  await replaceFile(pidFile, `${process.pid}\n`)
  closers.add(() => rm(pidFile, { force: true }))

  const layout = await openHostFolder({ dataDir, local, isolated, log })
  // A copy of a data folder may link to the same host folder as its original.
  await holdLock(layout.root, closers)
  await endRecordedDaemons(layout.daemonRecords)

  const identity = await loadIdentity(dataDir)
  const { port, ...ports } = await settlePorts(options, log)
  const storage = options.backupStorage ?? join(dataDir, 'backups')
  const restic = openRestic(
    storage.startsWith('s3:') ? storage : resolve(storage),
    resolve(dataDir, 'backup-cache'),
  )
  const driver = await startWebDriver(
    { ...users, layout, log, local, ...ports },
    { stateFolder: join(dataDir, 'state'), sources, restic, closers },
  )
  const host = local ? '127.0.0.1' : options.listen
  closers.add(await serveDriver(driver, bindOperations, { identity, host, port, log }))
  return { url: `https://${urlHost(host)}:${port}`, fingerprint: identity.fingerprint, token: identity.token }
}

async function chooseUsers(
  local: boolean,
  log: Logger,
): Promise<Pick<HostContext, 'accounts' | 'webAccount' | 'databaseAccount'>> {
  const own = ownAccount()
  if (own.uid === 0) {
    return {
      accounts: local ? numericAccounts() : unixAccounts(),
      webAccount: await packagedAccount(WEB_USER),
      databaseAccount: await packagedAccount('mysql'),
    }
  }
  if (!local)
    throw new Error('The agent needs root to give each site its own user. To try it without, add --local.')
  log.warn('Not running as root: every site runs as you, and can read your files and those of other sites.')
  return { accounts: sharedAccount(), webAccount: own, databaseAccount: own }
}

async function holdLock(folder: string, closers: Closers): Promise<void> {
  const lock = await lockFile(join(folder, 'agent.lock'), LOCK_WAIT_SECONDS)
  if (!lock) throw new Error(`Another agent is running on ${folder}.`)
  closers.add(() => lock.close())
}

export function urlHost(listen: string): string {
  if (listen === '0.0.0.0' || listen === '::') return hostname()
  return isIPv6(listen) ? `[${listen}]` : listen
}

import { Command, InvalidArgumentError } from 'commander'
import { StartupError } from '#platform/startup-error.ts'
import { prepareAgent, type SetupFlags } from './commands/agent-setup.ts'
import { addApiCommand } from './commands/api/index.ts'
import { addDoctorCommand } from './commands/doctor.ts'
import { addRecoverAdminCommand } from './commands/recover-admin.ts'
import { readConfig, type Flags } from './config.ts'
import { addUpkeepCommands } from './operation/commands.ts'
import { version } from './package-info.ts'
import { runUntilStopped } from './run-until-stopped.ts'

// Each command loads only what it needs, so that the agent carries none of the portal.

function port(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) < 1 || Number(text) > 65_535) {
    throw new InvalidArgumentError('Must be a port from 1 to 65535.')
  }
  return Number(text)
}

export const program = new Command('porthole')
  .description('A customer portal for web hosting providers')
  .version(version)

program
  .command('demo')
  .description('run the demo on this machine, with sandbox payments, mail and hosts')
  .option('--port <number>', 'where the portal listens (default: 4300)')
  .option('--data <folder>', 'where the demo keeps its data (default: .data/demo)')
  .option('--local-host', 'set new sites up on real nginx, PHP-FPM and MariaDB, run from the data folder')
  .action((flags: Flags & { localHost?: boolean }) =>
    runUntilStopped(async (closer) => {
      const config = readConfig('demo', process.env, flags)
      const [{ runDemo }, { builtPages }] = await Promise.all([
        import('./demo/run-demo.ts'),
        import('./pages.ts'),
      ])
      const command = [process.execPath, ...process.execArgv, ...process.argv.slice(1, 2)]
      await runDemo(config, closer, builtPages(), flags.localHost ? command : undefined)
    }),
  )

program
  .command('serve')
  .description('run the portal')
  .option('--port <number>', 'where the portal listens (default: 4300)')
  .option('--data <folder>', 'for the embedded database and the secret key (default: .data/portal)')
  .option('--no-worker', 'leave background work to separate `porthole worker` processes')
  .action((flags: Flags & { worker: boolean }) =>
    runUntilStopped(async (closer) => {
      const config = readConfig('production', process.env, flags)
      if (!flags.worker && !config.databaseUrl) throw new StartupError('--no-worker needs DATABASE_URL.')
      const { builtPages } = await import('./pages.ts')
      const portal = await (await import('./production.ts')).openProduction(config, closer, builtPages())
      if (flags.worker) await portal.worker.start()
      await (await import('./portal.ts')).listen(portal, config)
      await (await import('./production.ts')).announceFirstRun(portal)
    }),
  )

program
  .command('worker')
  .description('run background work only')
  .option('--data <folder>', 'where the secret key is (default: .data/portal)')
  .action((flags: Flags) =>
    runUntilStopped(async (closer) => {
      const config = readConfig('production', process.env, flags)
      if (!config.databaseUrl) {
        throw new StartupError(
          'A worker needs DATABASE_URL. On the embedded database, `porthole serve` does the work.',
        )
      }
      const portal = await (await import('./production.ts')).openProduction(config, closer)
      await portal.worker.start()
      portal.platform.log.info('The worker is running')
    }),
  )

addUpkeepCommands(program)

interface AgentFlags extends SetupFlags {
  listen: string
  port?: number
  httpPort?: number
  httpsPort?: number
  sshPort?: number
  ftpPort?: number
  backups?: string
  local?: boolean
  wordpress?: string
  apps?: string
  searchEngine?: string
  updateSource?: string
}

program
  .command('agent')
  .description('run sites on this host, as the portal asks')
  .requiredOption('--data <folder>', 'where the agent keeps its identity and the sites')
  .option('--listen <address>', 'where the portal reaches the agent', '127.0.0.1')
  .option('--port <number>', "the agent's port", port)
  .option('--http-port <number>', 'where sites are served (default: 80)', port)
  .option('--https-port <number>', 'where sites with a certificate are served (default: 443)', port)
  .option('--ssh-port <number>', "where sites' SSH and SFTP answer (default: 2222)", port)
  .option('--ftp-port <number>', 'where FTPS answers (default: 21)', port)
  .option('--backups <storage>', 'a folder, or s3:ADDRESS/BUCKET (default: backups in the data folder)')
  .option('--install', 'first install the Debian packages that are missing')
  .option('--join <address>', 'the portal to join, with --token')
  .option('--token <token>', 'the one-time token that the portal showed for this host')
  .option('--local', 'stay on loopback and change nothing under /etc')
  .option('--wordpress <folder>', "the WordPress to install (default: Debian's)")
  .option('--apps <folder>', 'the other apps to install, each unpacked in a folder of its name')
  .option('--update-source <address>', 'where WordPress updates come from (default: api.wordpress.org)')
  .option('--search-engine <address>', 'the OpenSearch server for Magento')
  .action((flags: AgentFlags) =>
    runUntilStopped(async (closer) => {
      const join = await prepareAgent(flags)
      const { runAgent } = await import('#agent/index.ts')
      const { data: dataDir, listen, port, httpPort, local = false, wordpress: wordpressSource } = flags
      const ports = {
        port,
        httpPort,
        httpsPort: flags.httpsPort,
        sshPort: flags.sshPort,
        ftpPort: flags.ftpPort,
      }
      const agent = await runAgent({
        dataDir,
        listen,
        ...ports,
        backupStorage: flags.backups,
        local,
        wordpressSource,
        appsFolder: flags.apps,
        updateSource: flags.updateSource,
        searchEngine: flags.searchEngine,
      })
      closer.add(() => agent.close())
      await join(agent.address)
    }),
  )

interface LibvirtFlags {
  data: string
  libvirt: string
  pool: string
  bridge: string
  filter?: string
}

function libvirtCommand(name: string): Command {
  return program
    .command(name)
    .requiredOption(
      '--data <folder>',
      'for the identity, and what machines boot with and write to their consoles',
    )
    .option('--libvirt <uri>', "libvirt's address", 'qemu:///system')
    .option('--pool <name>', 'the storage pool with the images and the disks', 'default')
    .option('--bridge <name>', "the bridge to the pools' network", 'br0')
    .option('--filter <name>', 'a network filter for each machine, which is given $IP and $IPV6')
}

libvirtCommand('machine-agent')
  .description('run cloud servers on this host, and reach IPMI controllers from it, as the portal asks')
  .option('--listen <address>', 'where the portal reaches the agent', '127.0.0.1')
  .option('--port <number>', "the agent's port", port, 7444)
  .action((flags: LibvirtFlags & { listen: string; port: number }) =>
    runUntilStopped(async (closer) => {
      const agent = await (await import('#agent/machines/index.ts')).runMachineAgent(flags)
      closer.add(() => agent.close())
    }),
  )

libvirtCommand('check-guest')
  .description('boot a throwaway guest with no network on this host, and say whether cloud-init finished')
  .requiredOption('--image <file>', 'a cloud image in the pool')
  .action(async (flags: LibvirtFlags & { image: string }) => {
    const { checkGuest } = await import('#agent/machines/check-guest.ts')
    process.exitCode = (await checkGuest(flags, (line) => process.stdout.write(`${line}\n`))) ? 0 : 1
  })

addApiCommand(program)
addDoctorCommand(program)
addRecoverAdminCommand(program)

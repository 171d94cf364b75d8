import { rm } from 'node:fs/promises'
import { connect } from 'node:net'
import { sendmailOf } from '../mail/site-sendmail.ts'
import { daemonLogFile, startDaemon, type Daemon } from '../system/daemon.ts'
import { sendSignal } from '../system/processes.ts'
import { runCommand } from '../system/run-command.ts'
import { readText, replaceFile } from '../system/state-file.ts'
import type { HostContext, Site } from './host-context.ts'
import { phpConfig } from './php-config.ts'

export interface PhpPools {
  serve(site: Site): Promise<void>
  /** Starts it afresh, so that no code of replaced files stays cached. */
  restart(site: Site): Promise<void>
  masterOf(key: string): number | undefined
  drop(site: Site): Promise<void>
  stop(): Promise<void>
}

/**
 * Each site has a PHP-FPM master of its own. Pools under one master would share an opcode cache,
 * and all be reloaded whenever one changed.
 */
export function createPhpPools(host: HostContext): PhpPools {
  const pools = new Map<string, { daemon: Daemon; program: string; config: { text: string } }>()
  const nameOf = (site: Site): string => `php-${site.state.key}`

  async function stopPool(key: string): Promise<void> {
    await pools.get(key)?.daemon.stop()
    pools.delete(key)
  }

  return {
    async serve(site) {
      const { state, paths } = site
      const program = `php-fpm${state.php.version}`
      const text = phpConfig(site, {
        logFile: daemonLogFile(host, nameOf(site)),
        databaseSocket: host.layout.mariadb.socket,
        previewScript: host.layout.previewScript,
        webAccount: host.webAccount,
        sendmail: sendmailOf(host.layout, site),
        isolated: host.accounts.isolated,
        local: host.local,
      })
      const pool = pools.get(state.key)
      const changed = text !== pool?.config.text || text !== (await readText(paths.phpConfig))
      const canStay = pool?.program === program && (await acceptsConnections(paths.phpSocket))
      if (canStay && !changed) return

      await replaceFile(paths.phpConfig, text, (file) =>
        runCommand([program, '--test', '--fpm-config', file]),
      )
      if (canStay) {
        pool.config.text = text
        sendSignal(await pool.daemon.ready(), 'SIGUSR2')
        return
      }
      await stopPool(state.key)
      const config = { text }
      const daemon = await startDaemon(host, {
        name: nameOf(site),
        command: [program, '--fpm-config', paths.phpConfig],
        stopSignal: 'SIGQUIT',
        async prepare() {
          if ((await readText(paths.phpConfig)) !== config.text)
            await replaceFile(paths.phpConfig, config.text)
        },
        isReady: () => acceptsConnections(paths.phpSocket),
      })
      pools.set(state.key, { daemon, program, config })
    },

    async restart(site) {
      await stopPool(site.state.key)
      await this.serve(site)
    },

    masterOf: (key) => pools.get(key)?.daemon.pid(),

    async drop(site) {
      await stopPool(site.state.key)
      for (const file of [site.paths.phpConfig, site.paths.phpSocket, daemonLogFile(host, nameOf(site))]) {
        await rm(file, { force: true })
      }
    },

    async stop() {
      await Promise.all([...pools.keys()].map(stopPool))
    },
  }
}

function acceptsConnections(path: string): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect(path, () => {
      socket.destroy()
      resolve(true)
    }).on('error', () => resolve(false))
  })
}

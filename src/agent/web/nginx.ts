import { availableParallelism } from 'node:os'
import { startDaemon } from '../system/daemon.ts'
import { messageOf } from '../system/errors.ts'
import { listProcesses, processTitle, sendSignal } from '../system/processes.ts'
import { createQueues } from '../system/queues.ts'
import { runCommand } from '../system/run-command.ts'
import { readText, replaceFile } from '../system/state-file.ts'
import { waitUntil } from '../system/wait.ts'
import type { HostContext, Site } from './host-context.ts'
import { nginxConfig, virtualHost, type NginxSettings } from './nginx-config.ts'
import { ensureLogFolder } from './site-files.ts'
import { removeOldCertificates, writeCertificate } from './tls-files.ts'

export interface Nginx {
  /** Resolves once every new connection gets the new configuration. */
  serve(site: Site): Promise<void>
  /** Makes nginx open its logs anew. */
  reopenLogs(): Promise<void>
  drop(key: string): Promise<void>
  stop(): Promise<void>
}

type Sites = Map<string, Site>

export async function startNginx(host: HostContext, initial: Site[]): Promise<Nginx> {
  const { config, work } = host.layout.nginx
  const settings: NginxSettings = {
    workFolder: work,
    addresses: await listenAddresses(host),
    httpPort: host.httpPort,
    httpsPort: host.httpsPort,
    workers: host.local ? 2 : availableParallelism(),
    isolated: host.accounts.isolated,
  }
  const command = (file: string): [string, ...string[]] => ['nginx', '-e', 'stderr', '-c', file]
  const render = (sites: Sites): string =>
    nginxConfig(
      settings,
      [...sites.values()].map((site) => virtualHost(site, settings)),
    )
  const queues = createQueues()
  /** The sites of the last configuration that passed its test. */
  let accepted: Sites = new Map()

  function write(sites: () => Sites): Promise<void> {
    return queues.run('file', async () => {
      const next = sites()
      // One missing log folder or certificate would fail the test for every site.
      for (const site of next.values()) await Promise.all([ensureLogFolder(site), writeCertificate(site)])
      await replaceFile(config, render(next), (candidate) => runCommand([...command(candidate), '-t', '-q']))
      accepted = next
    })
  }

  await write(() => new Map(initial.map((site) => [site.state.key, site]))).catch(async () => {
    for (const site of initial) {
      await write(() => new Map(accepted).set(site.state.key, site)).catch((error: unknown) => {
        host.log.error({ site: site.state.key, reason: messageOf(error) }, 'nginx rejects a site')
      })
    }
  })
  let loaded: string | undefined = render(accepted)

  const daemon = await startDaemon(host, {
    name: 'nginx',
    command: command(config),
    stopSignal: 'SIGTERM',
    prepare: () => write(() => accepted),
    isReady: (pid) => activeWorkers(pid).length >= settings.workers,
  })

  function change(edit: (sites: Sites) => void): Promise<void> {
    return queues.run('change', async () => {
      const next = new Map(accepted)
      edit(next)
      const text = render(next)
      const master = await daemon.ready()
      if (text === loaded && text === (await readText(config))) return
      await write(() => next)
      loaded = undefined
      await reload(master)
      loaded = text
    })
  }

  return {
    serve: (site) =>
      change((sites) => sites.set(site.state.key, site)).then(() => removeOldCertificates(site)),
    reopenLogs: () => queues.run('change', async () => reload(await daemon.ready())),
    drop: (key) => change((sites) => sites.delete(key)),
    stop: () => daemon.stop(),
  }
}

async function listenAddresses({ local }: HostContext): Promise<string[]> {
  if (local) return ['127.0.0.1']
  const hasIpv6 = Boolean(await readText('/proc/net/if_inet6'))
  return ['0.0.0.0', ...(hasIpv6 ? ['[::]'] : [])]
}

function activeWorkers(master: number): number[] {
  return listProcesses()
    .filter(({ pid, parent }) => parent === master && /worker process(?! is shut)/.test(processTitle(pid)))
    .map(({ pid }) => pid)
}

/** Old workers finish their requests. nginx retires them only once the new ones run, so that is the proof. */
async function reload(master: number): Promise<void> {
  const old = activeWorkers(master)
  sendSignal(master, 'SIGHUP')
  const replaced = await waitUntil(() => {
    const active = activeWorkers(master)
    return active.length > 0 && !active.some((pid) => old.includes(pid))
  }, 30)
  if (!replaced) throw new Error('nginx did not take its new configuration. Its log says why.')
}

import { open, readdir, rm, stat, truncate } from 'node:fs/promises'
import { join } from 'node:path'
import { Refusal } from '#platform/ports/refusal.ts'
import type { ContainerReport, SiteContainers } from '#platform/ports/web-host-containers.ts'
import { isListening } from '../system/answers.ts'
import { daemonLogFile, startDaemon, type Daemon } from '../system/daemon.ts'
import { ifPresent, messageOf } from '../system/errors.ts'
import { ensureFolder } from '../system/folders.ts'
import { hasProgram } from '../system/programs.ts'
import { createQueues } from '../system/queues.ts'
import type { HostContext, Site } from '../web/host-context.ts'
import { runAsSite } from '../web/site-files.ts'
import { podmanRunner } from './podman.ts'
import { processRunner } from './processes.ts'
import { checkRunnable, findContainer, siteSuspended } from './rules.ts'
import type { Runner } from './runner.ts'

const LOG_BYTES_SHOWN = 64 * 1024
const LOG_BYTES_KEPT = 10 * 1024 * 1024

export interface HostContainers {
  operations: SiteContainers
  /** Removes what the site's state does not list, and begins to start what it does. */
  serve(site: Site): Promise<void>
  drop(site: Site): Promise<void>
  stop: () => Promise<void>
}

type Surroundings = Pick<HostContext, 'layout' | 'log' | 'local' | 'httpPort'>

function chooseRunner({ local, httpPort }: Surroundings): Runner {
  return !local && hasProgram('podman') ? podmanRunner('podman', httpPort) : processRunner()
}

export function createContainers(
  host: Surroundings,
  find: (key: string) => Site,
  runner = chooseRunner(host),
): HostContainers {
  const running = new Map<string, { daemon: Daemon; place: string | number }>()
  const starting = new Set<string>()
  const queues = createQueues()
  const nameOf = ({ state }: Site, id: number): string => `container-${state.key}-${id}`
  const foldersOf = ({ state }: Site): string => join(host.layout.config, 'containers', state.key)
  const socketsOf = ({ state }: Site): string => join(host.layout.sockets, state.key)
  const socketOf = (site: Site, id: number): string => join(socketsOf(site), `${id}.sock`)

  async function halt(name: string): Promise<void> {
    await running.get(name)?.daemon.stop()
    running.delete(name)
    await runner.halt(name)
  }

  async function start(site: Site, id: number): Promise<void> {
    const [name, container] = [nameOf(site, id), findContainer(site.state, id)]
    if (running.has(name)) return
    starting.add(name)
    try {
      checkRunnable(await runner.offers(), container)
      const folder = join(foldersOf(site), `${id}`)
      await ensureFolder(folder, 0o700)
      await ensureFolder(socketsOf(site), 0o700, site.account)
      const placed = { ...container, name, folder, account: site.account, socket: socketOf(site, id) }
      const { place, ...launch } = await runner.launch(placed)
      const isReady = (): Promise<boolean> => isListening(place)
      const daemon = await startDaemon(host, { ...launch, name, stopSignal: 'SIGTERM', isReady })
      running.set(name, { daemon, place })
    } catch (error) {
      host.log.warn({ container: name, reason: messageOf(error) }, 'A container could not start')
      await runner.halt(name)
      throw error instanceof Refusal
        ? error
        : new Refusal('container_failed', 'The container did not start on its server.')
    } finally {
      starting.delete(name)
    }
  }

  async function erase(site: Site, id: number): Promise<void> {
    const name = nameOf(site, id)
    await halt(name)
    await runner.erase(name)
    await runAsSite(site, ['rm', '-f', socketOf(site, id)], { accept: [0, 1] })
    await rm(daemonLogFile(host, name), { force: true })
    await rm(join(foldersOf(site), `${id}`), { recursive: true, force: true })
  }

  async function serve(site: Site): Promise<void> {
    const wanted = (site.state.containers ?? []).map(({ id }) => id)
    for (const id of ((await ifPresent(readdir(foldersOf(site)))) ?? []).map(Number))
      if (!wanted.includes(id)) await queues.run(nameOf(site, id), () => erase(site, id))
    for (const id of wanted) {
      const name = nameOf(site, id)
      // The folder is how the next state learns of it, so it is there before the start has begun.
      await ensureFolder(join(foldersOf(site), `${id}`), 0o700)
      const log = daemonLogFile(host, name)
      if (((await ifPresent(stat(log)))?.size ?? 0) > LOG_BYTES_KEPT) await truncate(log)
      if (site.state.suspended) await queues.run(name, () => halt(name))
      else void queues.run(name, () => start(site, id)).catch(() => {})
    }
  }

  async function inspect(site: Site, id: number): Promise<ContainerReport['containers'][number]> {
    const place = running.get(nameOf(site, id))?.place
    const idle = starting.has(nameOf(site, id)) ? 'starting' : 'stopped'
    const state = place !== undefined && (await isListening(place)) ? 'running' : idle
    return typeof place === 'number'
      ? { id, state, hostname: '127.0.0.1', ports: [place] }
      : { id, state, hostname: place ?? '', ports: [] }
  }

  return {
    serve,
    async drop(site) {
      await serve({ ...site, state: { ...site.state, containers: [] } })
      if (await ifPresent(stat(socketsOf(site))))
        await runAsSite(site, ['find', socketsOf(site), '-mindepth', '1', '-delete'], { accept: [0, 1] })
      for (const folder of [socketsOf(site), foldersOf(site)])
        await rm(folder, { recursive: true, force: true })
    },
    async stop() {
      await queues.idle()
      await Promise.all([...running.keys()].map(halt))
    },
    operations: {
      async inspectContainers(key) {
        const site = find(key)
        const containers = await Promise.all((site.state.containers ?? []).map(({ id }) => inspect(site, id)))
        return { offers: await runner.offers(), containers }
      },
      async startContainer(key, id, afresh) {
        const site = find(key)
        await queues.run(nameOf(site, id), async () => {
          if (site.state.suspended) throw siteSuspended()
          if (afresh) await halt(nameOf(site, id))
          await start(site, id)
        })
      },
      async readContainerLog(key, id) {
        const file = await ifPresent(open(daemonLogFile(host, nameOf(find(key), id))))
        if (!file) return ''
        try {
          const position = Math.max((await file.stat()).size - LOG_BYTES_SHOWN, 0)
          const { buffer, bytesRead } = await file.read({ buffer: Buffer.alloc(LOG_BYTES_SHOWN), position })
          return buffer.toString('utf8', position && buffer.indexOf('\n') + 1, bytesRead)
        } finally {
          await file.close()
        }
      },
    },
  }
}

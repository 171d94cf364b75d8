import type { FastifyInstance } from 'fastify'
import type { Installation } from '#features/brands/server/index.ts'
import type { SandboxControls } from '#features/sandbox/server/index.ts'
import type { Route } from '#platform/http/route.ts'
import { createServer } from '#platform/http/server.ts'
import { mountSockets } from '#platform/http/sockets.ts'
import { Worker } from '#platform/jobs/worker.ts'
import type { Platform } from '#platform/platform.ts'
import { StartupError } from '#platform/startup-error.ts'
import type { Closer } from './closer.ts'
import type { Config } from './config.ts'
import { guards, serverFeatures } from './features.ts'
import { version } from './package-info.ts'
import { mountPages, type Pages } from './pages.ts'

/** Tests call `server.inject` on it, without a socket. The worker is not started. */
export interface Portal {
  platform: Platform
  routes: readonly Route[]
  server: FastifyInstance
  worker: Worker
}

export interface PortalParts {
  foundations: Omit<Platform, 'reactions' | 'publicUrl'>
  pages: Pages | undefined
  demo?: { details: NonNullable<Installation['demo']>; controls: SandboxControls }
}

/** Requests under way get this long at shutdown. */
const graceMs = 5000

export async function assemblePortal(config: Config, parts: PortalParts, closer: Closer): Promise<Portal> {
  const { foundations, pages, demo } = parts
  const { publicUrl, trustedProxies, requestsPerMinute } = config
  const installation = {
    publicUrl,
    sandboxPayments: config.gateway === 'sandbox',
    demo: demo?.details ?? null,
  }
  const { routes, jobs, reactions, sockets } = serverFeatures(installation, demo?.controls)
  const platform = { ...foundations, reactions, publicUrl }

  const worker = new Worker(platform, jobs)
  closer.add(() => worker.stop())
  const { connectSources } = pages ?? {}
  const server = await createServer(platform, {
    routes,
    guards,
    version,
    trustedProxies,
    requestsPerMinute,
    connectSources,
  })
  mountSockets(server, platform, sockets)
  closer.add(async () => {
    const timer = setTimeout(() => server.server.closeAllConnections(), graceMs)
    // A connection whose reply ends during shutdown would otherwise be kept alive.
    const sweeper = setInterval(() => server.server.closeIdleConnections(), 50)
    await server.close()
    clearTimeout(timer)
    clearInterval(sweeper)
  })
  await mountPages(server, pages, platform.database.db, installation)
  const portal = { platform, routes, server, worker }
  if (config.metricsPort) {
    const { serveMetrics } = await import('./operation/metrics.ts')
    await serveMetrics(portal, { host: config.listen, port: config.metricsPort }, closer)
  }
  return portal
}

export async function listen({ server }: Portal, { listen: host, port }: Config): Promise<void> {
  await server.listen({ host, port }).catch((cause: unknown) => {
    const code = cause instanceof Error && 'code' in cause ? String(cause.code) : 'unknown reason'
    const reason = code === 'EADDRINUSE' ? 'it is in use' : code
    throw new StartupError(
      `Cannot listen on port ${port} of ${host}: ${reason}. Choose another with --port.`,
      { cause },
    )
  })
}

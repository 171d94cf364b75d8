import { once } from 'node:events'
import { createServer } from 'node:http'
import { createServer as createSecureServer } from 'node:https'
import type { Server } from 'node:net'
import { join, resolve } from 'node:path'
import { createSecureContext } from 'node:tls'
import { isDeepStrictEqual } from 'node:util'
import { z } from 'zod'
import { createDispatcher } from '#agent/dispatcher.ts'
import { bindOperations } from '#agent/protocol.ts'
import { openSiteStore } from '#agent/site-store.ts'
import { choosePort } from '#agent/system/free-port.ts'
import { readStateFile, writeStateFile } from '#agent/system/state-file.ts'
import type { SiteState, WebHost } from '#platform/ports/web-host.ts'
import { challengeRoot, createSandboxDriver, documentRoot, sandboxSiteSchema } from './driver.ts'
import { serveSites } from './serve-sites.ts'

const LOOPBACK = '127.0.0.1'
const portSchema = z.int().min(1).max(65_535)
const settingsSchema = z.object({ httpPort: portSchema, httpsPort: portSchema.optional() })

/** A host that needs only Node.js: real folders, served on loopback. PHP and databases are state only. */
export async function startSandboxHost(options: {
  dataDir: string
}): Promise<WebHost & { close(): Promise<void> }> {
  const dataDir = resolve(options.dataDir)
  const store = await openSiteStore(join(dataDir, 'state'), sandboxSiteSchema)

  const settingsFile = join(dataDir, 'sandbox.json')
  const kept = await readStateFile(settingsFile, settingsSchema)
  const stateAt = (domain: string): SiteState | undefined =>
    store.all().find(({ state }) => state.domains.includes(domain))?.state
  const server = createServer()
  const secureServer = createSecureServer({
    SNICallback(domain, answer) {
      const tls = stateAt(domain)?.tls
      if (tls?.domains.includes(domain)) answer(null, createSecureContext({ cert: tls.chain, key: tls.key }))
      else answer(new Error('No certificate covers this name'))
    },
  })
  async function listen(listener: Server, last: number | undefined): Promise<number> {
    const port = await choosePort(LOOPBACK, last)
    await once(listener.listen(port, LOOPBACK), 'listening')
    return port
  }
  const ports = {
    httpPort: await listen(server, kept?.httpPort),
    httpsPort: await listen(secureServer, kept?.httpsPort),
  }
  const serve = serveSites(ports, (domain) => {
    const state = stateAt(domain)
    if (!state) return undefined
    const [root, challenges] = [documentRoot(dataDir, state.key), challengeRoot(dataDir, state.key)]
    return { state, root, challenges, logs: join(dataDir, 'logs', state.key) }
  })
  for (const listener of [server, secureServer]) listener.on('request', serve)
  if (!isDeepStrictEqual(ports, kept)) await writeStateFile(settingsFile, ports)

  const dispatcher = createDispatcher(createSandboxDriver(dataDir, store, ports))
  return {
    ...bindOperations(
      (operation) =>
        (...given) =>
          dispatcher.call(operation, given),
    ),
    async close() {
      await dispatcher.close()
      for (const listener of [server, secureServer])
        await new Promise((closed) => listener.close(closed).closeAllConnections())
    },
  }
}

import { join } from 'node:path'
import type { Logger } from 'pino'
import { z } from 'zod'
import type { AgentOptions } from './options.ts'
import { choosePort } from './system/free-port.ts'
import { readStateFile, writeStateFile } from './system/state-file.ts'

const portsSchema = z.object({
  port: z.int(),
  httpPort: z.int(),
  httpsPort: z.int(),
  sshPort: z.int(),
  ftpPort: z.int(),
})
type Ports = z.infer<typeof portsSchema>

const DEFAULT_PORTS: Ports = { port: 7443, httpPort: 80, httpsPort: 443, sshPort: 2222, ftpPort: 21 }

/** A port that was asked for, else the one used last time, else the default or, for a local host, a free one. */
export async function settlePorts(options: AgentOptions, log: Logger): Promise<Ports> {
  const file = join(options.dataDir, 'ports.json')
  const kept = await readStateFile(file, portsSchema.partial())

  async function settle(name: keyof Ports): Promise<number> {
    const [asked, last] = [options[name], kept?.[name]]
    if (asked) return asked
    if (!options.local && asked !== 0) return last ?? DEFAULT_PORTS[name]
    const port = await choosePort('127.0.0.1', last)
    if (last && port !== last)
      log.warn(`Port ${last} is taken, so ${port} is used. Links to ${last} will fail.`)
    return port
  }

  const ports = {
    port: await settle('port'),
    httpPort: await settle('httpPort'),
    httpsPort: await settle('httpsPort'),
    sshPort: await settle('sshPort'),
    ftpPort: await settle('ftpPort'),
  }
  await writeStateFile(file, ports)
  return ports
}

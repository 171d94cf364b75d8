import { mkdir } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { destination, pino, type Logger } from 'pino'
import { WebSocketServer } from 'ws'
import { joinSocket } from '#platform/http/join-socket.ts'
import { machineIdSchema } from '#platform/ports/hypervisor.ts'
import { StartupError } from '#platform/startup-error.ts'
import { loadIdentity } from '../identity.ts'
import { urlHost } from '../index.ts'
import type { RunningAgent } from '../portal-link.ts'
import { serveDriver } from '../server.ts'
import { messageOf } from '../system/errors.ts'
import { lockFile } from '../system/lock.ts'
import { ipmitool } from './ipmitool.ts'
import { libvirtDriver, type LibvirtOptions } from './libvirt.ts'
import { bindMachineOperations, CONSOLE_PATH, type MachineCalls } from './protocol.ts'
import { openVirsh, type Virsh } from './virsh.ts'

export interface MachineAgentOptions extends LibvirtOptions {
  libvirt: string
  listen: string
  port: number
}

/** Serves libvirt and IPMI to the portal. The machines are libvirt's, and run on when this stops. */
export async function runMachineAgent(
  options: MachineAgentOptions,
  virsh: Virsh = openVirsh(options.libvirt),
  log: Logger = pino({ name: 'machine-agent' }, destination({ fd: 2, sync: true })),
): Promise<RunningAgent> {
  const { listen: host, port } = options
  const data = resolve(options.data)
  await mkdir(data, { recursive: true, mode: 0o711 })
  const lock = await lockFile(join(data, 'agent.lock'), 5)
  if (!lock) throw new StartupError(`Another agent is running on ${data}.`)
  const identity = await loadIdentity(data)
  const libvirt = libvirtDriver(virsh, { ...options, data })
  const consoles = new WebSocketServer({ noServer: true })

  const stop = await serveDriver<MachineCalls>({ ...libvirt, ...ipmitool }, bindMachineOperations, {
    identity,
    host,
    port,
    log,
    upgrade(request, socket, head) {
      async function open(): Promise<void> {
        const id = machineIdSchema.parse(Number(request.url?.replace(CONSOLE_PATH, '')))
        const { stream } = await libvirt.openConsole(id)
        if (socket.destroyed) return void stream.destroy()
        socket.once('close', () => stream.destroy())
        consoles.handleUpgrade(request, socket, head, (client) => joinSocket(client, stream))
      }
      open().catch((error: unknown) => {
        log.warn({ reason: messageOf(error) }, 'A console could not be opened')
        socket.destroy()
      })
    },
  })
  const url = `https://${urlHost(host)}:${port}`
  log.info({ url, fingerprint: identity.fingerprint }, 'Ready. The token is in identity.json.')
  return {
    address: { url, fingerprint: identity.fingerprint, token: identity.token },
    async close() {
      for (const client of consoles.clients) client.terminate()
      await stop()
      await lock.close()
    },
  }
}

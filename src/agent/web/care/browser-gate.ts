import { lookup } from 'node:dns/promises'
import { once } from 'node:events'
import { connect, createServer, type Socket } from 'node:net'
import { networkInterfaces } from 'node:os'
import { isPublicAddress } from '#shared/ip-address.ts'

export interface GateRules {
  /** The site's names, which lead to this host's web server. */
  domains: string[]
  webPorts: number[]
  /** Whether the rest of the web may be reached. */
  isOnline: boolean
}

async function addressesOf(name: string): Promise<string[]> {
  return (await lookup(name, { all: true })).map(({ address }) => address)
}

/** The address to connect to, if any. The name is looked up once, so it cannot change between check and use. */
export async function chooseAddress(
  rules: GateRules,
  name: string,
  port: number,
  resolve: (name: string) => Promise<string[]> = addressesOf,
): Promise<string | undefined> {
  if (rules.domains.includes(name)) return rules.webPorts.includes(port) ? '127.0.0.1' : undefined
  if (!rules.isOnline || (port !== 80 && port !== 443)) return undefined
  const addresses = await resolve(name)
  // From inside, the host's own public address would get past a firewall in front of it.
  const own = Object.values(networkInterfaces()).flatMap(
    (cards) => cards?.map(({ address }) => address) ?? [],
  )
  if (!addresses.every((address) => isPublicAddress(address) && !own.includes(address))) return undefined
  return addresses.find((address) => !address.includes(':')) ?? addresses[0]
}

async function take(socket: Socket, length: number): Promise<Buffer> {
  for (;;) {
    const bytes: unknown = socket.read(length)
    if (Buffer.isBuffer(bytes)) return bytes
    await once(socket, 'readable', { signal: AbortSignal.timeout(10_000) })
  }
}

const socksReply = (code: number): Buffer => Buffer.from([5, code, 0, 1, 0, 0, 0, 0, 0, 0])

/** RFC 1928, as far as Chromium speaks it: no login, CONNECT, and every target as a name. */
async function admit(client: Socket, rules: GateRules): Promise<void> {
  await take(client, (await take(client, 2)).readUint8(1))
  client.write(Buffer.from([5, 0]))
  const head = await take(client, 5)
  if (head[1] !== 1 || head[3] !== 3) return void client.end(socksReply(7))
  const name = (await take(client, head.readUint8(4))).toString()
  const port = (await take(client, 2)).readUint16BE()
  const host = await chooseAddress(rules, name, port)
  if (!host || client.destroyed) return void client.end(socksReply(2))
  const server = connect({ host, port }).on('error', () => client.destroy())
  client.once('close', () => server.destroy())
  await once(server, 'connect')
  client.write(socksReply(0))
  client.pipe(server).pipe(client)
}

/** The browser's only way out: a SOCKS proxy on loopback that lives as long as it does. */
export async function openGate(rules: GateRules): Promise<{ port: number; close: () => void }> {
  const clients = new Set<Socket>()
  const gate = createServer((client) => {
    clients.add(client)
    client.on('error', () => {}).once('close', () => clients.delete(client))
    admit(client, rules).catch(() => client.destroy())
  })
  gate.maxConnections = 256
  await once(gate.listen(0, '127.0.0.1'), 'listening')
  const address = gate.address()
  return {
    port: typeof address === 'object' && address ? address.port : 0,
    close() {
      gate.close()
      for (const client of clients) client.destroy()
    },
  }
}

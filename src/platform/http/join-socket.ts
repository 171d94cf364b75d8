import type { Duplex } from 'node:stream'
import { createWebSocketStream, type WebSocket } from 'ws'

/** Proxies drop a connection that is silent for a minute. */
const pingEveryMs = 25_000

/** Passes bytes both ways, no faster than they are taken, until either side ends. */
export function joinSocket(socket: WebSocket, stream: Duplex): void {
  const bytes = createWebSocketStream(socket).on('error', () => {})
  const pings = setInterval(() => socket.ping(), pingEveryMs)
  socket.once('close', () => {
    clearInterval(pings)
    stream.destroy()
  })
  stream.on('error', () => {}).once('close', () => socket.close())
  bytes.pipe(stream).pipe(bytes)
}

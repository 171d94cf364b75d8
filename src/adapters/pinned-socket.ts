import { once } from 'node:events'
import type { Duplex } from 'node:stream'
import { connect, type TLSSocket } from 'node:tls'
import { createWebSocketStream, WebSocket } from 'ws'
import { Refusal } from '#platform/ports/refusal.ts'

const CONNECT_SECONDS = 10

interface Pinned {
  url: string
  /** SHA-256 of the host's certificate. */
  fingerprint: string
}

/** A connection on which nothing was written before its certificate matched the pin. */
export async function connectPinned(address: Pinned, signal?: AbortSignal): Promise<TLSSocket> {
  const url = new URL(address.url)
  const socket = connect({
    host: url.hostname.replace(/^\[|\]$/g, ''),
    port: Number(url.port || 443),
    minVersion: 'TLSv1.3',
    // The certificate is self-signed: the pin takes the place of an authority.
    rejectUnauthorized: false,
  })
  try {
    socket.setTimeout(CONNECT_SECONDS * 1000, () => {
      socket.destroy(new Error(`The host did not accept a connection within ${CONNECT_SECONDS} seconds.`))
    })
    await once(socket, 'secureConnect', { signal })
    socket.setTimeout(0)
    if (socket.getPeerCertificate().fingerprint256 !== address.fingerprint.toUpperCase()) {
      throw new Refusal('host_untrusted', "The host's certificate is not the one on record.")
    }
    return socket
  } catch (error) {
    socket.destroy()
    throw error
  }
}

/** The bytes of a WebSocket to a pinned host. */
export async function openPinnedStream(
  address: Pinned,
  { path, authorization }: { path: string; authorization: string },
  signal?: AbortSignal,
): Promise<Duplex> {
  const socket = await connectPinned(address, signal)
  const webSocket = new WebSocket(`wss://${new URL(address.url).host}${path}`, 'binary', {
    createConnection: () => socket,
    headers: { authorization },
    handshakeTimeout: CONNECT_SECONDS * 1000,
    perMessageDeflate: false,
  })
  // Made before the socket opens, because a VNC server speaks first.
  const stream = createWebSocketStream(webSocket).on('error', () => {})
  await once(webSocket, 'open', { signal }).catch((error: unknown) => {
    stream.destroy()
    throw error
  })
  return stream
}

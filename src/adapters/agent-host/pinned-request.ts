import { request, type IncomingMessage } from 'node:http'
import { Readable } from 'node:stream'
import { ARGUMENTS_HEADER, MAX_REPLY_BYTES, STREAM_TYPE } from '#agent/protocol.ts'
import type { AgentAddress } from '#platform/ports/web-host.ts'
import { connectPinned } from '../pinned-socket.ts'

/** Posts a call to an agent. Nothing is written to the connection until its certificate has matched the pin. */
export async function postPinned(
  address: AgentAddress,
  path: string,
  args: unknown[],
  signal: AbortSignal,
): Promise<{ status: number; text: string } | Readable> {
  const url = new URL(address.url)
  const endUploads = (): void => args.forEach((arg) => arg instanceof Readable && arg.destroy())
  const socket = await connectPinned(address, signal).catch((error: unknown) => {
    endUploads()
    throw error
  })
  let isStreaming = false
  try {
    const upload = args.find((arg) => arg instanceof Readable)
    const json = JSON.stringify({ args: args.filter((arg) => arg !== upload) })
    const headers = {
      host: url.host,
      authorization: `Bearer ${address.token}`,
      'content-type': upload ? STREAM_TYPE : 'application/json',
      ...(upload && { [ARGUMENTS_HEADER]: Buffer.from(json).toString('base64url') }),
    }
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      const outgoing = request(
        { createConnection: () => socket, method: 'POST', path, headers, signal },
        resolve,
      )
      outgoing.on('error', reject)
      if (upload) upload.on('error', reject).pipe(outgoing)
      else outgoing.end(json)
    })
    isStreaming = response.statusCode === 200 && response.headers['content-type'] === STREAM_TYPE
    if (isStreaming) return response.once('close', () => socket.destroy())
    let text = ''
    for await (const chunk of response.setEncoding('utf8')) {
      text += String(chunk)
      if (text.length > MAX_REPLY_BYTES) throw new Error("The host's reply is too large.")
    }
    return { status: response.statusCode ?? 0, text }
  } finally {
    if (!isStreaming) socket.destroy()
    endUploads()
  }
}

import { randomUUID } from 'node:crypto'
import { Readable } from 'node:stream'
import contentDisposition from 'content-disposition'
import type { FastifyReply, FastifyRequest } from 'fastify'
import * as z from 'zod'
import { ApiError, fieldErrors, invalid } from '#shared/api/errors.ts'
import { line } from '#shared/fields.ts'
import type { Platform } from '../platform.ts'
import type { Transact } from '../work.ts'

/** It is in the files port already, and is removed again if the call fails. Keep `key` in a row. */
export interface UploadedFile {
  key: string
  /** As the sender named it, without folders. */
  name: string
  size: number
  /** Its first 512 bytes, to tell what it is: the sender's word on its type is not to be trusted. */
  head: Buffer
}

type Content = Buffer | AsyncIterable<Uint8Array | string>

export interface Download {
  name: string
  /** Where it differs from the endpoint's. */
  type?: string
  size?: number
  /** Other sites may show it, and anyone may keep it for an hour. */
  isPublic?: true
  /** Runs after the call's transaction, so it may reach outside. `transact` is in the caller's scope. */
  open(context: { platform: Platform; transact: Transact }): Content | Promise<Content>
}

export function isDownload(value: unknown): value is Download {
  return value instanceof Object && 'open' in value
}

const headBytes = 512
const nameSchema = z.object({
  filename: z.preprocess((name) => (typeof name === 'string' ? name.split(/[/\\]/).at(-1) : name), line(255)),
})

/** Streams the request's body to the files port, and hands it to `use`. */
export async function receiveFile<Result>(
  { ports }: Platform,
  { request, reply }: { request: FastifyRequest; reply: FastifyReply },
  { maxBytes, mayBeEmpty }: { maxBytes: number; mayBeEmpty?: boolean },
  use: (file: UploadedFile) => Promise<Result>,
): Promise<Result> {
  const named = nameSchema.safeParse(request.query)
  if (named.error) throw invalid(fieldErrors(named.error, 'filename'))
  if (request.headers['content-type']?.startsWith('multipart/'))
    throw invalid({ body: 'Send the file itself as the body, not a form that holds it' })

  function refuseBeyondLimit(size: number): void {
    if (size <= maxBytes) return
    reply.header('connection', 'close')
    throw new ApiError(413, 'too_large', `This file can be at most ${maxBytes / 2 ** 20} MB.`)
  }
  refuseBeyondLimit(Number(request.headers['content-length'] ?? 0))

  const file = { key: `upload-${randomUUID()}`, name: named.data.filename, size: 0, head: Buffer.alloc(0) }
  async function* counted(): AsyncIterable<Buffer> {
    // Destroying the request would close the socket before the refusal is sent.
    const chunks: AsyncIterable<Buffer> = request.raw.iterator({ destroyOnReturn: false })
    for await (const chunk of chunks) {
      if (file.size < headBytes)
        file.head = Buffer.concat([file.head, chunk.subarray(0, headBytes - file.size)])
      refuseBeyondLimit((file.size += chunk.length))
      yield chunk
    }
    if (file.size === 0 && !mayBeEmpty) throw invalid({ body: 'The file is empty' })
  }
  await ports.files.write(file.key, counted())
  try {
    return await use(file)
  } catch (error) {
    await ports.files.remove(file.key)
    throw error
  }
}

/** Always as an attachment, so that a user's file is never shown as a page of the portal. */
export async function sendFile(
  reply: FastifyReply,
  download: Download & { type: string },
  context: Parameters<Download['open']>[0],
): Promise<Buffer | Readable> {
  const content = await download.open(context)
  reply.type(download.type).header('content-disposition', contentDisposition(download.name))
  if (download.isPublic)
    reply.headers({ 'cross-origin-resource-policy': 'cross-origin', 'cache-control': 'public, max-age=3600' })
  if (download.size !== undefined) reply.header('content-length', download.size)
  return Buffer.isBuffer(content) || content instanceof Readable
    ? content
    : Readable.from(content, { objectMode: false })
}

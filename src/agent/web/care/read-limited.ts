import { Refusal } from '#platform/ports/refusal.ts'

export const MEGABYTE = 1024 * 1024

/** Passes a stream on, and ends it with a refusal once it has given more than `megabytes`. */
export async function* limited(
  stream: AsyncIterable<Uint8Array>,
  megabytes: number,
  what: string,
): AsyncGenerator<Uint8Array> {
  let bytes = 0
  for await (const chunk of stream) {
    bytes += chunk.length
    if (bytes > megabytes * MEGABYTE)
      throw new Refusal('too_large', `${what} is larger than ${megabytes} MB.`)
    yield chunk
  }
}

export async function readLimited(...args: Parameters<typeof limited>): Promise<string> {
  const chunks = []
  for await (const chunk of limited(...args)) chunks.push(chunk)
  return Buffer.concat(chunks).toString()
}

import { pipeline, Readable } from 'node:stream'
import { createGunzip } from 'node:zlib'
import { extract, type Header } from 'tar-stream'
import { Refusal } from '#platform/ports/refusal.ts'
import { t } from './messages.ts'

const gigabyte = 1024 ** 3
const mostEntries = 5_000_000

export interface StoredArchive {
  bytes: number
  isGzipped: boolean
  open: () => AsyncIterable<Uint8Array>
}

export interface Entry {
  /** From the archive's one folder, such as `homedir/public_html/index.php`. It has no `.` or `..`. */
  path: string
  type: 'file' | 'directory' | 'symlink' | 'link' | 'special'
  size: number
  mode: number
  mtime: Date
  /** A symbolic link's text, or the `path` of a hard link's file. */
  target: string
  /** Read all of it or none, before asking for the next entry. */
  content: AsyncIterable<Uint8Array> | Iterable<Uint8Array>
}

export const refused = (reason: string): Refusal => new Refusal('bad_archive', t('refused', { reason }))

/** Real accounts shrink to a tenth at best, and an archive made to fill a disk to a thousandth. */
const unpackedLimit = (bytes: number): number =>
  Math.min(Math.max(2, Math.ceil((bytes * 100) / gigabyte)), 500)

function namesOf(path: string): string[] {
  const names = path.split('/').filter((name) => name !== '' && name !== '.')
  if (path.startsWith('/') || names.includes('..') || path.length > 4096)
    throw refused(t('outwardPath', { path: path.slice(0, 300) }))
  return names
}

function typeOf({ type }: Header): Entry['type'] {
  if (type === 'file' || type === 'contiguous-file') return 'file'
  return type === 'directory' || type === 'symlink' || type === 'link' ? type : 'special'
}

async function* bytesOf(source: AsyncIterable<unknown>): AsyncIterable<Uint8Array> {
  try {
    for await (const chunk of source) if (chunk instanceof Uint8Array) yield chunk
  } catch (error) {
    throw asRefusal(error)
  }
}

/** zlib and the tar parser have no error types of their own. */
function asRefusal(error: unknown): unknown {
  if (!(error instanceof Error) || error instanceof Refusal) return error
  const isOfFormat =
    'code' in error ? String(error.code).startsWith('Z_') : /header|end of data/i.test(error.message)
  return isOfFormat ? refused(t('damaged', { cause: error.message })) : error
}

async function* parseTar(
  bytes: AsyncIterable<Uint8Array>,
): AsyncIterable<[Header, AsyncIterable<Uint8Array>]> {
  const parser = extract()
  const input = Readable.from(bytes, { objectMode: false })
  input.on('data', (chunk: Buffer) => parser.write(chunk) || input.pause())
  input.on('end', () => parser.end(null)).on('error', (error) => parser.destroy(error))
  parser.on('drain', () => input.resume())
  try {
    for await (const source of parser) {
      yield [source.header, bytesOf(source)]
      source.resume()
    }
  } catch (error) {
    throw asRefusal(error)
  } finally {
    input.destroy()
  }
}

/** Streams an account's entries, with those of an older archive's `homedir.tar` under `homedir/`. */
export async function* readArchive(archive: StoredArchive): AsyncIterable<Entry> {
  const gigabytes = unpackedLimit(archive.bytes)
  function checkSize(bytes: number): void {
    if (bytes > gigabytes * gigabyte) throw refused(t('tooLarge', { gigabytes }))
  }
  async function* unpacked(): AsyncIterable<Uint8Array> {
    const stored = archive.open()
    let bytes = 0
    for await (const chunk of archive.isGzipped
      ? bytesOf(pipeline(stored, createGunzip({ chunkSize: 2 ** 16 }), () => {}))
      : stored) {
      checkSize((bytes += chunk.length))
      yield chunk
    }
  }

  const seen = { entries: 0, bytes: 0 }
  let top: string | undefined
  function inAccount(path: string): string {
    const [first, ...names] = namesOf(path)
    // What macOS adds when it packs a folder again.
    if (first === undefined || /^(\._|__MACOSX$)/.test(first)) return ''
    if (first !== (top ??= first)) throw refused(t('notAccount'))
    return names.join('/')
  }
  async function* entriesOf(
    bytes: AsyncIterable<Uint8Array>,
    place: (path: string) => string,
  ): AsyncIterable<Entry> {
    for await (const [header, content] of parseTar(bytes)) {
      const [path, type] = [place(header.name), typeOf(header)]
      if ((seen.entries += 1) > mostEntries) throw refused(t('tooMany', { most: mostEntries }))
      if (path === 'homedir.tar') {
        checkSize(header.size)
        yield* entriesOf(content, (name) => ['homedir', ...namesOf(name)].join('/'))
        continue
      }
      // By its header, so that a huge file is refused without being read.
      checkSize((seen.bytes += header.size))
      const link = header.linkname || ''
      const target = type === 'link' ? place(link) : link
      const size = type === 'file' ? header.size : 0
      if (path) yield { path, type, size, mode: header.mode, mtime: header.mtime, target, content }
    }
  }
  yield* entriesOf(unpacked(), inAccount)
}

export async function readWhole({ content }: Entry): Promise<Buffer> {
  const chunks: Uint8Array[] = []
  for await (const chunk of content) chunks.push(chunk)
  return Buffer.concat(chunks)
}

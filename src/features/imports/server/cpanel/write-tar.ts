import { Readable } from 'node:stream'
import { Header, Pax } from 'tar'
import type { Entry } from './read-archive.ts'

const block = 512
const types = { file: 'File', directory: 'Directory', symlink: 'SymbolicLink', link: 'Link' } as const

async function* encode(entries: AsyncIterable<Entry>): AsyncIterable<Uint8Array> {
  for await (const { path, type, size, mode, mtime, target, content } of entries) {
    if (type === 'special') continue
    const fields = { path, size, ...(target && { linkpath: target }) }
    const header = new Header({ ...fields, type: types[type], mode, mtime, uid: 0, gid: 0 })
    const bytes = Buffer.alloc(block)
    if (header.encode(bytes)) yield new Pax(fields).encode()
    yield bytes
    if (type !== 'file') continue
    yield* content
    if (size % block > 0) yield Buffer.alloc(block - (size % block))
  }
  yield Buffer.alloc(2 * block)
}

/** A host unpacks only this, never the uploaded archive itself, so it gets nothing that was not looked at. */
export function writeTar(entries: AsyncIterable<Entry>): Readable {
  return Readable.from(encode(entries), { objectMode: false })
}

export function folderEntry(path: string, mode: number, mtime: Date): Entry {
  return { path, type: 'directory', size: 0, mode, mtime, target: '', content: [] }
}

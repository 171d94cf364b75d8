import { mkdir, readdir } from 'node:fs/promises'
import { join } from 'node:path'
import type { Readable } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import { ifPresent } from '#agent/system/errors.ts'

/** Files that are there stay. */
export async function unpack(archive: Readable, cwd: string): Promise<void> {
  await mkdir(cwd, { recursive: true })
  const { extract } = await import('tar')
  await pipeline(archive, extract({ cwd, strict: true, keep: true, preserveOwner: false }))
}

/** Links count as files, and are not followed. */
export async function filesBelow(folder: string): Promise<string[]> {
  const found: string[][] = []
  for (const entry of (await ifPresent(readdir(folder, { withFileTypes: true }))) ?? []) {
    const path = join(folder, entry.name)
    found.push(entry.isDirectory() ? await filesBelow(path) : [path])
  }
  return found.flat()
}

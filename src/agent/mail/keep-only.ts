import { readdir, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { ifPresent } from '../system/errors.ts'

/** Deletes everything in a folder but the given paths. Only for folders that no site can write to. */
export async function keepOnly(folder: string, paths: string[]): Promise<void> {
  const kept = new Set(paths)
  for (const name of (await ifPresent(readdir(folder))) ?? [])
    if (!kept.has(join(folder, name))) await rm(join(folder, name), { recursive: true, force: true })
}

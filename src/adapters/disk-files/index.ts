import { randomUUID } from 'node:crypto'
import { existsSync } from 'node:fs'
import { mkdir, open, readdir, rename, rm, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { isFileKey, requireFileKey, type FileStore } from '#platform/ports/files.ts'

export function openDiskFiles(folder: string): FileStore {
  const pathOf = (key: string): string => join(folder, key.slice(-2), requireFileKey(key))
  return {
    async write(key, content) {
      const path = pathOf(key)
      const partial = `${path}.${randomUUID()}.partial`
      await mkdir(dirname(path), { recursive: true, mode: 0o700 })
      try {
        await writeFile(partial, content, { mode: 0o600, flush: true })
        await rename(partial, path)
      } finally {
        await rm(partial, { force: true })
      }
    },
    read: async (key) => (await open(pathOf(key))).createReadStream(),
    remove: (key) => rm(pathOf(key), { force: true }),
    async *list() {
      if (!existsSync(folder)) return
      for (const part of await readdir(folder, { withFileTypes: true }))
        if (part.isDirectory()) yield* (await readdir(join(folder, part.name))).filter(isFileKey)
    },
  }
}

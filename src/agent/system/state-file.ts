import { open, readFile, rename } from 'node:fs/promises'
import type { z } from 'zod'
import { ifPresent } from './errors.ts'
import { createQueues } from './queues.ts'

/** Two sites may want the same shared file at once. */
const writers = createQueues()

/**
 * Replaces a private file, so that a crash leaves the old text or the new and never a mix.
 * `test` is given the new file's path, and rejects to keep the old one.
 */
export function replaceFile(
  path: string,
  text: string,
  test?: (candidate: string) => Promise<unknown>,
): Promise<void> {
  return writers.run(path, async () => {
    const candidate = `${path}.new`
    const file = await open(candidate, 'w', 0o600)
    try {
      await file.writeFile(text)
      await file.sync()
    } finally {
      await file.close()
    }
    await test?.(candidate)
    await rename(candidate, path)
  })
}

export function readText(path: string): Promise<string | undefined> {
  return ifPresent(readFile(path, 'utf8'))
}

export function writeStateFile(path: string, value: unknown): Promise<void> {
  return replaceFile(path, `${JSON.stringify(value, null, 2)}\n`)
}

export async function readStateFile<Value>(
  path: string,
  schema: z.ZodType<Value>,
): Promise<Value | undefined> {
  const text = await readText(path)
  if (text === undefined) return undefined
  try {
    return schema.parse(JSON.parse(text))
  } catch {
    // The parser's own message quotes the text, which may hold a secret.
    throw new Error(`${path} is damaged. Restore it from a backup, or delete it.`)
  }
}

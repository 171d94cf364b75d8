import { randomUUID } from 'node:crypto'
import { createReadStream, createWriteStream } from 'node:fs'
import { link, rm } from 'node:fs/promises'
import { createInterface } from 'node:readline'
import { pipeline } from 'node:stream/promises'
import { createGunzip, createGzip } from 'node:zlib'
import * as z from 'zod'
import { StartupError } from '#platform/startup-error.ts'

/** One line of a backup. docs/upkeep.md describes the format. */
const partSchema = z.discriminatedUnion('is', [
  z.object({
    is: z.literal('porthole-backup'),
    format: z.int(),
    version: z.string(),
    created_at: z.string(),
    key_check: z.string(),
    migrations: z.array(z.object({ name: z.string(), checksum: z.string() })),
  }),
  z.object({
    is: z.literal('rows'),
    table: z.string(),
    columns: z.array(z.string()),
    rows: z.array(z.array(z.string().nullable())),
  }),
  z.object({ is: z.literal('counter'), table: z.string(), column: z.string(), last: z.string() }),
  z.object({ is: z.literal('file'), key: z.string() }),
  z.object({ is: z.literal('bytes'), base64: z.string() }),
  z.object({ is: z.literal('end'), rows: z.int(), files: z.int() }),
])

export type BackupPart = z.infer<typeof partSchema>
export type BackupHead = Extract<BackupPart, { is: 'porthole-backup' }>
export const backupFormat = 1

export interface Totals {
  rows: number
  files: number
}

/** The file appears whole or not at all, and never takes another's place. */
export async function writeBackupFile(path: string, parts: AsyncIterable<BackupPart>): Promise<Totals> {
  let totals = { rows: 0, files: 0 }
  async function* lines(): AsyncIterable<string> {
    for await (const part of parts) {
      if (part.is === 'end') totals = { rows: part.rows, files: part.files }
      yield `${JSON.stringify(part)}\n`
    }
  }
  const draft = `${path}.${randomUUID()}.partial`
  try {
    await pipeline(lines, createGzip(), createWriteStream(draft, { mode: 0o600, flush: true }))
    await link(draft, path)
  } finally {
    await rm(draft, { force: true })
  }
  return totals
}

export async function* readBackupFile(path: string): AsyncIterable<BackupPart> {
  const file = createReadStream(path)
  const text = createGunzip()
  file.on('error', (error) => text.destroy(error)).pipe(text)
  try {
    for await (const line of createInterface({ input: text, crlfDelay: Infinity }))
      yield partSchema.parse(JSON.parse(line))
  } catch (cause) {
    if (cause instanceof Error && 'syscall' in cause) throw cause
    throw new StartupError(`${path} is damaged, cut short, or no backup made by \`porthole backup\`.`, {
      cause,
    })
  } finally {
    file.destroy()
  }
}

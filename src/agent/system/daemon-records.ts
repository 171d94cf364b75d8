import { writeFileSync } from 'node:fs'
import { readdir, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { z } from 'zod'
import { bootId, findProcess, listProcesses, sendSignal } from './processes.ts'
import { readStateFile } from './state-file.ts'
import { waitUntil } from './wait.ts'

const recordSchema = z.object({
  pid: z.int().min(2),
  name: z.string(),
  startedAt: z.number(),
  boot: z.string(),
  stopSignal: z.enum(['SIGTERM', 'SIGQUIT', 'SIGKILL']),
})
export type DaemonRecord = z.infer<typeof recordSchema>

const STOP_SECONDS = 30

/** Synchronous, to leave a kill the least room between a daemon's start and its record. */
export function recordDaemon(
  file: string,
  pid: number,
  stopSignal: DaemonRecord['stopSignal'],
): DaemonRecord | undefined {
  const found = findProcess(pid)
  if (!found) return undefined
  const record = { pid, name: found.name, startedAt: found.startedAt, boot: bootId(), stopSignal }
  writeFileSync(file, JSON.stringify(record), { mode: 0o600 })
  return record
}

/** Ends a daemon and its workers, and nothing that merely has its pid now. */
export async function endDaemon(record: DaemonRecord): Promise<void> {
  if (record.boot !== bootId()) return
  const holder = findProcess(record.pid)
  if (holder && holder.startedAt !== record.startedAt) return
  if (holder) {
    sendSignal(record.pid, record.stopSignal)
    await waitUntil(() => findProcess(record.pid)?.startedAt !== record.startedAt, STOP_SECONDS)
  }
  // Workers outlive a killed master, and keep its ports.
  await waitUntil(() => {
    const left = listProcesses().filter(({ group, name }) => group === record.pid && name === record.name)
    for (const { pid } of left) sendSignal(pid, 'SIGKILL')
    return left.length === 0
  }, STOP_SECONDS)
}

/** Ends what a killed agent left running. */
export async function endRecordedDaemons(folder: string): Promise<void> {
  const files = (await readdir(folder)).map((name) => join(folder, name))
  await Promise.all(
    files.map(async (file) => {
      // A power cut can leave a record empty, and then its daemon has gone too.
      const record = await readStateFile(file, recordSchema).catch(() => undefined)
      if (record) await endDaemon(record)
      await rm(file)
    }),
  )
}

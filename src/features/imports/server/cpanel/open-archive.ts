import type { JobContext } from '#platform/jobs/job.ts'
import { Refusal } from '#platform/ports/refusal.ts'
import type { Running } from '../runs.ts'
import { t } from './messages.ts'
import type { StoredArchive } from './read-archive.ts'

export interface OpenArchive {
  name: string
  /** For one reading, whose progress is shown under the step's name. */
  during: (step: string) => StoredArchive
}

const megabytes = (bytes: number): number => Math.ceil(bytes / 2 ** 20)

export async function openArchive(
  { platform, transact, signal }: JobContext,
  running: Running,
  id: number,
): Promise<OpenArchive> {
  const row = await transact(({ db }) =>
    db.selectFrom('cpanel_archives').selectAll().where('id', '=', id).executeTakeFirst(),
  )
  if (!row) throw new Refusal('unknown_archive', t('noArchive'))
  const { name, bytes, is_gzipped: isGzipped, file_key } = row

  async function* read(step: string): AsyncIterable<Uint8Array> {
    let [done, toldAt] = [0, -Infinity]
    const chunks: AsyncIterable<Uint8Array> = await platform.ports.files.read(file_key)
    for await (const chunk of chunks) {
      signal.throwIfAborted()
      if (performance.now() - toldAt > 1000) {
        await running.progress({ step, done: megabytes(done), total: megabytes(bytes) })
        toldAt = performance.now()
      }
      done += chunk.length
      yield chunk
    }
  }
  return { name, during: (step) => ({ bytes, isGzipped, open: () => read(step) }) }
}

import type { Selectable } from 'kysely'
import { audit } from '#platform/audit.ts'
import type { Tables } from '#platform/db/tables.ts'
import type { Transact, Work } from '#platform/work.ts'
import { notFound } from '#shared/api/errors.ts'
import type { ImportSource, Note, Progress, Report, Run } from '../contract.ts'

const notesPerInsert = 2000

export function presentRun(row: Selectable<Tables['import_runs']>): Run {
  const { id, source, label, is_dry_run, status, progress, report, error } = row
  const times = {
    created_at: row.created_at.toISOString(),
    finished_at: row.finished_at?.toISOString() ?? null,
  }
  return { id, source, label, is_dry_run, status, progress, report, error, ...times }
}

export async function readRun({ db }: Work, id: number): Promise<Run> {
  const row = await db.selectFrom('import_runs').selectAll().where('id', '=', id).executeTakeFirst()
  if (!row) throw notFound('import')
  return presentRun(row)
}

interface NewRun {
  source: ImportSource
  label: string
  isDryRun: boolean
  /** Kept sealed until the run ends. */
  input: unknown
}

/** The caller then enqueues its source's job, which calls `performRun`. */
export async function createRun(work: Work, { source, label, isDryRun, input }: NewRun): Promise<Run> {
  const row = await work.db
    .insertInto('import_runs')
    .values({
      source,
      label,
      is_dry_run: isDryRun,
      status: 'pending',
      sealed_input: work.secrets.seal(JSON.stringify(input)),
      created_at: work.now,
    })
    .returningAll()
    .executeTakeFirstOrThrow()
  return presentRun(row)
}

export interface Running {
  input: unknown
  isDryRun: boolean
  /** Each is a transaction of its own, so call them outside any other. */
  progress: (progress: Progress) => Promise<void>
  note: (notes: readonly Note[]) => Promise<void>
}

/**
 * Takes a run to its end. What `perform` throws fails the run, and its message is shown to staff.
 * After a crash or an aborted `signal` the run starts over, so `perform` must skip what it has done.
 */
export async function performRun(
  { transact, signal }: { transact: Transact; signal?: AbortSignal },
  id: number,
  perform: (running: Running) => Promise<Report>,
): Promise<void> {
  const started = await transact(async ({ db, secrets }) => {
    const run = await db
      .updateTable('import_runs')
      .set({ status: 'running' })
      .where('id', '=', id)
      .where('finished_at', 'is', null)
      .returningAll()
      .executeTakeFirst()
    if (!run?.sealed_input) return undefined
    await db.deleteFrom('import_notes').where('run_id', '=', id).execute()
    const input: unknown = JSON.parse(secrets.open(run.sealed_input))
    return { input, isDryRun: run.is_dry_run }
  })
  if (!started) return

  const outcome = await perform({
    ...started,
    async progress(progress) {
      const change = { progress: JSON.stringify(progress) }
      await transact(({ db }) => db.updateTable('import_runs').set(change).where('id', '=', id).execute())
    },
    async note(notes) {
      for (let from = 0; from < notes.length; from += notesPerInsert) {
        const rows = notes.slice(from, from + notesPerInsert).map((note) => ({ ...note, run_id: id }))
        await transact(({ db }) => db.insertInto('import_notes').values(rows).execute())
      }
    },
  }).then(
    (report) => ({ status: 'succeeded' as const, report: JSON.stringify(report) }),
    (error: unknown) => {
      signal?.throwIfAborted()
      return { status: 'failed' as const, error: error instanceof Error ? error.message : String(error) }
    },
  )
  await transact(async (work) => {
    await work.db
      .updateTable('import_runs')
      .set({ ...outcome, sealed_input: null, finished_at: work.now })
      .where('id', '=', id)
      .execute()
    await audit(work, null, 'imports.finish', { id, status: outcome.status, is_dry_run: started.isDryRun })
  })
}

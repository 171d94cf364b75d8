import { sql } from 'kysely'
import { paginate } from '#platform/db/paginate.ts'
import { route, type Route } from '#platform/http/route.ts'
import { wakeWorkers } from '#platform/jobs/job.ts'
import type { Work } from '#platform/work.ts'
import { notFound } from '#shared/api/errors.ts'
import { discardJob, listFailedJobs, retryJobs } from '../contract.ts'

async function lockFailed({ db }: Work, id: number): Promise<{ name: string; lane: string | null }> {
  const job = await db
    .selectFrom('jobs')
    .select(['name', 'lane'])
    .where('id', '=', id)
    .where('failed_at', 'is not', null)
    .forUpdate()
    .executeTakeFirst()
  if (!job) throw notFound('failed job')
  return job
}

export const jobRoutes: Route[] = [
  route(listFailedJobs, ({ work, query }) =>
    paginate(
      work.db
        .selectFrom('jobs')
        .select(['id', 'name', 'lane', 'attempts', 'last_error', sql<Date>`failed_at`.as('failed_at')])
        .where('failed_at', 'is not', null),
      query,
      {
        fields: { id: 'id', text: sql`concat_ws(' ', name, lane, last_error)` },
        sortBy: 'id',
        sortOrder: 'DESC',
      },
      (row) => ({ ...row, failed_at: row.failed_at.toISOString() }),
    ),
  ),
  route(retryJobs, async ({ work, params, body, note }) => {
    const { name } = await lockFailed(work, params.id)
    const { numUpdatedRows } = await work.db
      .updateTable('jobs')
      .set({ failed_at: null, attempts: 0, run_at: work.now })
      .where('failed_at', 'is not', null)
      .where((where) => (body.all_alike ? where('name', '=', name) : where('id', '=', params.id)))
      .executeTakeFirstOrThrow()
    await wakeWorkers(work)
    const retried = Number(numUpdatedRows)
    note({ name, retried })
    return { retried }
  }),
  route(discardJob, async ({ work, params, note }) => {
    note(await lockFailed(work, params.id))
    await work.db.deleteFrom('jobs').where('id', '=', params.id).execute()
    return null
  }),
]

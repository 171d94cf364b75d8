import { sql, type SelectQueryBuilder } from 'kysely'
import { paginate } from '#platform/db/paginate.ts'
import type { Tables } from '#platform/db/tables.ts'
import { route, type Route } from '#platform/http/route.ts'
import { resumeTask } from '#platform/tasks/resume-task.ts'
import { presentTask, type TaskRow } from '#platform/tasks/task-row.ts'
import type { Work } from '#platform/work.ts'
import { conflict, notFound } from '#shared/api/errors.ts'
import { defineMessages } from '#shared/messages.ts'
import { dismissTask, listFailedTasks, retryTask } from '../contract.ts'

const retryDays = 7

const t = defineMessages('failures.obstacles', {
  en: {
    undone:
      'It took back what it had begun, and refunded any payment. It must be started anew in the customer’s account.',
    gone: 'Its site or service has ended.',
    superseded: 'The same was asked for again since.',
    old: 'It failed more than {{days}} days ago, and may no longer be wanted.',
  },
})

/** For the row of `tasks` in a query. A declined card or a held order is no fault of the provider's. */
export const needsStaff = sql<boolean>`tasks.status = 'failed' and not is_dismissed
  and not steps @> '[{"name": "take-payment", "status": "failed"}]'`

type Row = TaskRow & { obstacle: Parameters<typeof t>[0] | null }

const clientName = sql<string>`(select name from clients where id = tasks.client_id)`

function selectTasks({ db, now }: Work): SelectQueryBuilder<Tables, 'tasks', Row> {
  const obstacle = sql<Row['obstacle']>`case
    when is_undone or lane is null then 'undone'
    when exists (select from services where id = tasks.service_id and status = 'cancelled')
      or exists (select from sites where id = tasks.site_id and removed_at is not null) then 'gone'
    when exists (select from tasks later where later.client_id = tasks.client_id and later.id > tasks.id
      and later.lane = tasks.lane and later.action = tasks.action and later.status <> 'failed') then 'superseded'
    when updated_at < ${now}::timestamptz - make_interval(days => ${retryDays}) then 'old' end`
  return db.selectFrom('tasks').selectAll().select(obstacle.as('obstacle'))
}

async function lockFailed(work: Work, uuid: string): Promise<Row> {
  const task = await selectTasks(work).where('uuid', '=', uuid).forNoKeyUpdate().executeTakeFirst()
  if (!task) throw notFound('task')
  if (task.status !== 'failed') throw conflict('task_not_failed', `This task is ${task.status}.`)
  return task
}

export const taskRoutes: Route[] = [
  route(listFailedTasks, ({ work, query }) =>
    paginate(
      selectTasks(work).select(clientName.as('client_name')).where(needsStaff),
      query,
      {
        fields: { id: 'id', text: sql`concat_ws(' ', title, ${clientName}, error_message, fault)` },
        sortBy: 'id',
        sortOrder: 'DESC',
      },
      (row) => ({
        ...row,
        ...presentTask(row),
        obstacle: row.obstacle && t(row.obstacle, { days: retryDays }),
      }),
    ),
  ),
  route(retryTask, async ({ work, params, attribute }) => {
    const task = await lockFailed(work, params.uuid)
    if (task.obstacle) throw conflict('task_not_retryable', t(task.obstacle, { days: retryDays }))
    attribute({ clientId: task.client_id })
    return presentTask(await resumeTask(work, task))
  }),
  route(dismissTask, async ({ work, params }) => {
    const { id } = await lockFailed(work, params.uuid)
    await work.db.updateTable('tasks').set({ is_dismissed: true }).where('id', '=', id).execute()
    return null
  }),
]

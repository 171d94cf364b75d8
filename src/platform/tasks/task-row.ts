import type { Selectable, Updateable } from 'kysely'
import type { Task } from '#shared/api/live.ts'
import type { Tables } from '../db/tables.ts'
import { publish } from '../live.ts'
import type { Work } from '../work.ts'
import { taskEnded } from './task-ended.ts'

export type TaskRow = Selectable<Tables['tasks']>

export function presentTask(row: TaskRow): Task {
  return {
    uuid: row.uuid,
    action: row.action,
    title: row.title,
    status: row.status,
    steps: row.steps,
    error: row.error_code === null ? null : { code: row.error_code, message: row.error_message ?? '' },
    site_id: row.site_id,
    service_id: row.service_id,
    created_at: row.created_at.toISOString(),
    updated_at: row.updated_at.toISOString(),
    revision: row.revision,
  }
}

export function loadTask(work: Work, id: number): Promise<TaskRow> {
  return work.db.selectFrom('tasks').selectAll().where('id', '=', id).executeTakeFirstOrThrow()
}

/** The oldest task on a service that has not ended. */
export function findBusyTask({ db }: Work, serviceId: number): Promise<TaskRow | undefined> {
  return db
    .selectFrom('tasks')
    .selectAll()
    .where('service_id', '=', serviceId)
    .where('status', 'in', ['pending', 'running'])
    .orderBy('id')
    .executeTakeFirst()
}

export function announceTask(work: Work, row: TaskRow): Promise<void> {
  return publish(work, row.client_id, row.resource, { topic: 'task', task: presentTask(row) })
}

export async function updateTask(
  work: Work,
  task: TaskRow,
  changes: Updateable<Tables['tasks']>,
): Promise<TaskRow> {
  const row = await work.db
    .updateTable('tasks')
    .set({ ...changes, revision: task.revision + 1, updated_at: work.now })
    .where('id', '=', task.id)
    .returningAll()
    .executeTakeFirstOrThrow()
  await announceTask(work, row)
  const { client_id: clientId, uuid, action, status, site_id: siteId, service_id: serviceId } = row
  if (status !== task.status && (status === 'succeeded' || status === 'failed'))
    await taskEnded.emit(work, { clientId, uuid, action, status, siteId, serviceId })
  return row
}

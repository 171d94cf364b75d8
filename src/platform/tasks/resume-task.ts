import { wakeWorkers } from '../jobs/job.ts'
import type { Work } from '../work.ts'
import { updateTask, type TaskRow } from './task-row.ts'

/** Takes a failed task on from the step that failed. Only for one that undid nothing. */
export async function resumeTask(work: Work, task: TaskRow): Promise<TaskRow> {
  const steps = task.steps.map((step) =>
    step.status === 'failed' ? { ...step, status: 'pending', started_at: null, finished_at: null } : step,
  )
  await work.db
    .insertInto('jobs')
    .values({
      name: task.action,
      input: JSON.stringify({ taskId: task.id }),
      lane: task.lane,
      run_at: work.now,
    })
    .execute()
  await wakeWorkers(work)
  return updateTask(work, task, {
    status: 'pending',
    steps: JSON.stringify(steps),
    step_attempts: 0,
    error_code: null,
    error_message: null,
    is_dismissed: false,
  })
}

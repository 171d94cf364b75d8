import * as z from 'zod'
import type { TaskStep } from '#shared/api/live.ts'
import { sum } from '#shared/money.ts'
import type { Resource } from '#shared/permissions.ts'
import { defineJob, type RunnableJob } from '../jobs/job.ts'
import type { Work } from '../work.ts'
import { runTask } from './run-task.ts'
import type { Step } from './step.ts'
import { announceTask, loadTask, type TaskRow } from './task-row.ts'

interface TaskDefinition<Input> {
  action: string
  /** Members who may read this resource see the task. */
  resource: Resource
  /** Stored as it is: ids, no secrets. */
  input: z.ZodType<Input>
  steps: readonly Step<Input>[]
}

export interface TaskStart<Input> {
  clientId: number
  title: string
  input: Input
  /** What it changes, such as `site:12`. One task or job runs in a lane at a time. */
  lane: string
  siteId?: number
  serviceId?: number
}

export interface TaskKind<Input> extends RunnableJob {
  start(work: Work, start: TaskStart<Input>): Promise<TaskRow>
}

/** Background work that the customer watches step by step. List the result under the feature's `jobs`. */
export function defineTask<Input>({
  action,
  resource,
  input,
  steps,
}: TaskDefinition<Input>): TaskKind<Input> {
  const job = defineJob({
    name: action,
    input: z.object({ taskId: z.int() }),
    // Steps count their own tries. These are for faults around them, such as a lost database.
    attempts: 1000,
    deadlineSeconds: sum(steps.map((step) => step.deadlineSeconds)) + 60,
    async run(context, { taskId }) {
      const task = await context.transact((work) => loadTask(work, taskId))
      await runTask(context, task, { steps, input: input.parse(task.input) })
    },
  })
  return {
    ...job,
    async start(work, start) {
      const states = steps
        .filter((step) => step.when?.(start.input) ?? true)
        .map(({ name, title }): TaskStep => ({
          name,
          title,
          status: 'pending',
          started_at: null,
          finished_at: null,
        }))
      const row = await work.db
        .insertInto('tasks')
        .values({
          client_id: start.clientId,
          action,
          title: start.title,
          resource,
          input: JSON.stringify(start.input),
          status: 'pending',
          steps: JSON.stringify(states),
          lane: start.lane,
          site_id: start.siteId,
          service_id: start.serviceId,
          created_at: work.now,
          updated_at: work.now,
        })
        .returningAll()
        .executeTakeFirstOrThrow()
      await job.enqueue(work, { taskId: row.id }, { lane: start.lane })
      await announceTask(work, row)
      return row
    },
  }
}

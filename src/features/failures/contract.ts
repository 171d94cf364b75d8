import * as z from 'zod'
import { staffIn } from '#shared/access.ts'
import { defineEndpoint } from '#shared/api/endpoint.ts'
import { containing, listQuery } from '#shared/api/list-query.ts'
import { taskSchema } from '#shared/api/live.ts'
import { idParams, proseSchema, timeSchema, uuidParams } from '#shared/fields.ts'

const access = staffIn('operations')

const failedTaskSchema = z.object({
  ...taskSchema.shape,
  client_id: z.int(),
  client_name: z.string(),
  /** The error behind the one that the customer reads. */
  fault: z.string().nullable(),
  /** Why it cannot be retried. Null when it can. */
  obstacle: proseSchema.nullable(),
})
export type FailedTask = z.infer<typeof failedTaskSchema>

export const listFailedTasks = defineEndpoint({
  name: 'failures.tasks',
  summary: "Customers' tasks that gave up and are not dismissed, newest first. Unpaid orders are left out.",
  method: 'GET',
  path: '/api/v1/staff/failed-task',
  access,
  query: listQuery(['id'], { 'match[text]': containing }),
  output: failedTaskSchema,
  list: true,
})

export const retryTask = defineEndpoint({
  name: 'failures.retry-task',
  summary: 'Take a failed task on from the step that failed',
  method: 'POST',
  path: '/api/v1/staff/failed-task/{uuid}/retry',
  access,
  params: uuidParams,
  output: taskSchema,
})

export const dismissTask = defineEndpoint({
  name: 'failures.dismiss-task',
  summary: "Take a failed task off the staff's list. The customer still sees it.",
  method: 'DELETE',
  path: '/api/v1/staff/failed-task/{uuid}',
  access,
  params: uuidParams,
  output: z.null(),
})

const failedJobSchema = z.object({
  id: z.int(),
  name: z.string(),
  /** What it changes, such as `site:12`. */
  lane: z.string().nullable(),
  attempts: z.int(),
  last_error: z.string().nullable(),
  failed_at: timeSchema,
})
export type FailedJob = z.infer<typeof failedJobSchema>

export const listFailedJobs = defineEndpoint({
  name: 'failures.jobs',
  summary: 'Background jobs that used up their tries, newest first',
  method: 'GET',
  path: '/api/v1/staff/failed-job',
  access,
  query: listQuery(['id'], { 'match[text]': containing }),
  output: failedJobSchema,
  list: true,
})

export const retryJobs = defineEndpoint({
  name: 'failures.retry-jobs',
  summary: 'Give a failed job all its tries again. With `all_alike`, every failed job of its name gets them.',
  method: 'POST',
  path: '/api/v1/staff/failed-job/{id}/retry',
  access,
  params: idParams,
  body: z.object({ all_alike: z.boolean().default(false) }),
  output: z.object({ retried: z.int() }),
})

export const discardJob = defineEndpoint({
  name: 'failures.discard-job',
  summary: 'Delete a failed job, whose work then stays undone',
  method: 'DELETE',
  path: '/api/v1/staff/failed-job/{id}',
  access,
  params: idParams,
  output: z.null(),
})

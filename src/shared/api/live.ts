import * as z from 'zod'
import { proseSchema, timeSchema } from '../fields.ts'
import { titleProse } from '../language.ts'

export const taskStatuses = ['pending', 'running', 'succeeded', 'failed'] as const

export const taskStepSchema = z.object({
  name: z.string(),
  title: proseSchema,
  status: z.enum([...taskStatuses, 'undone']),
  started_at: timeSchema.nullable(),
  finished_at: timeSchema.nullable(),
})
export type TaskStep = z.infer<typeof taskStepSchema>

export const taskSchema = z
  .object({
    uuid: z.uuid(),
    action: z.string(),
    title: z.string().overwrite(titleProse),
    status: z.enum(taskStatuses),
    steps: z.array(taskStepSchema),
    /** Why it failed. On a task that is still running: why it is waiting to try a step again. */
    error: z.object({ code: z.string(), message: proseSchema }).nullable(),
    site_id: z.int().nullable(),
    service_id: z.int().nullable(),
    created_at: timeSchema,
    updated_at: timeSchema,
    /** Rises with each change, so that a late copy never replaces a newer one. */
    revision: z.int(),
  })
  .meta({ id: 'Task' })
export type Task = z.infer<typeof taskSchema>

/** Server-sent events for the signed-in account. It takes the bearer token as every call does. */
export const liveEventsPath = '/api/v1/events'

/** The `data` of each event. */
export const liveEventSchema = z.discriminatedUnion('topic', [
  /** The stream is open. Whatever happened before is not replayed, so fetch again. */
  z.object({ topic: z.literal('ready') }),
  z.object({ topic: z.literal('task'), task: taskSchema }),
  /** Data changed in the background. `feature` is the first part of its endpoints' names. */
  z.object({ topic: z.literal('changed'), feature: z.string() }),
])
export type LiveEvent = z.infer<typeof liveEventSchema>

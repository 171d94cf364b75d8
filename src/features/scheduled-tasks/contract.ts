import * as z from 'zod'
import { onSite, startedSchema } from '#features/sites/contract.ts'
import { defineEndpoint } from '#shared/api/endpoint.ts'
import { taskSchema } from '#shared/api/live.ts'
import { idField, line, optionalLine, proseSchema, timeSchema } from '#shared/fields.ts'

export const mostScheduledTasks = 100

export const presets = [
  { frequency: 'every-minute', label: 'Every minute', schedule: '* * * * *' },
  { frequency: 'every-5-minutes', label: 'Every 5 minutes', schedule: '*/5 * * * *' },
  { frequency: 'every-15-minutes', label: 'Every 15 minutes', schedule: '*/15 * * * *' },
  { frequency: 'hourly', label: 'Every hour', schedule: '0 * * * *' },
  { frequency: 'daily', label: 'Every day', schedule: '0 0 * * *' },
  { frequency: 'weekly', label: 'Every week', schedule: '0 0 * * 0' },
  { frequency: 'monthly', label: 'Every month', schedule: '0 0 1 * *' },
  { frequency: 'yearly', label: 'Every year', schedule: '0 0 1 1 *' },
]

const part = z.union([optionalLine(200), z.int().transform(String)]).optional()

/** Either `frequency`, which is a preset's name or five cron fields, or the five fields one by one. */
const scheduleFields = {
  frequency: z.string().max(1000).optional(),
  minute: part,
  hour: part,
  day: part,
  month: part,
  dayofweek: part,
}
export type WrittenSchedule = z.infer<z.ZodObject<typeof scheduleFields>>

const fieldsSchema = z.object({
  minute: z.string(),
  hour: z.string(),
  day: z.string(),
  month: z.string(),
  dayofweek: z.string(),
})
const readingSchema = fieldsSchema.extend({
  schedule: z.string(),
  /** In plain words. */
  description: z.string(),
  next_runs: z.array(timeSchema),
})
export type Reading = z.infer<typeof readingSchema>

export const scheduledTaskSchema = readingSchema
  .extend({
    id: z.int(),
    job_id: z.int(),
    script: z.string(),
    enabled: z.boolean(),
    last_run: z
      .object({
        started_at: timeSchema,
        seconds: z.number(),
        exit_code: z.int().nullable(),
        output: z.string(),
      })
      .nullable(),
  })
  .meta({ id: 'ScheduledTask' })
export type ScheduledTask = z.infer<typeof scheduledTaskSchema>

const path = '/cloud-account/{id}/cron'
const change = {
  ...onSite('write'),
  method: 'POST',
  path,
  output: scheduledTaskSchema.extend({ task: taskSchema }),
} as const
const named = z.object({ job_id: idField() })
export const scriptField = line(2000)

export const listScheduledTasks = defineEndpoint({
  ...onSite('read'),
  name: 'scheduled-tasks.list',
  summary: "A site's scheduled tasks. Their last output is shown to those who may change the site.",
  method: 'GET',
  path,
  output: z.array(scheduledTaskSchema),
})

export const addScheduledTask = defineEndpoint({
  ...change,
  name: 'scheduled-tasks.add',
  summary: 'Run a shell command on a schedule',
  body: z.object({ ...scheduleFields, script: scriptField, enabled: z.boolean().default(true) }),
  creates: true,
})

export const editScheduledTask = defineEndpoint({
  ...change,
  name: 'scheduled-tasks.edit',
  summary: "Replace a task's schedule and command",
  action: 'edit',
  body: named.extend({ ...scheduleFields, script: scriptField }),
})

export const enableScheduledTask = defineEndpoint({
  ...change,
  name: 'scheduled-tasks.enable',
  summary: 'Resume a task',
  action: 'enable',
  body: named,
})
export const disableScheduledTask = defineEndpoint({
  ...change,
  name: 'scheduled-tasks.disable',
  summary: 'Pause a task',
  action: 'disable',
  body: named,
})
export const runScheduledTask = defineEndpoint({
  ...change,
  name: 'scheduled-tasks.run',
  summary: 'Run a task now',
  action: 'run',
  body: named,
  output: startedSchema,
})
export const deleteScheduledTask = defineEndpoint({
  ...change,
  ...onSite('delete'),
  name: 'scheduled-tasks.delete',
  summary: 'Delete a task',
  action: 'remove',
  body: named,
  output: startedSchema,
})

const reading = { ...onSite('read'), method: 'GET' } as const

export const explainSchedule = defineEndpoint({
  ...reading,
  name: 'scheduled-tasks.explain',
  summary: 'A schedule in plain words with its next runs, or what is wrong with it',
  path: `${path}/explain`,
  query: z.object({ frequency: z.string().max(1000) }),
  output: z.object({ reading: readingSchema.nullable(), fault: proseSchema.nullable() }),
})

export const listSchedulePresets = defineEndpoint({
  ...reading,
  name: 'scheduled-tasks.presets',
  summary: 'Common schedules',
  path: `${path}/get-presets`,
  output: z.array(fieldsSchema.extend({ frequency: z.string(), label: proseSchema, schedule: z.string() })),
})

export const listScheduleOptions = defineEndpoint({
  ...reading,
  name: 'scheduled-tasks.options',
  summary: 'The single values that each field of a schedule takes',
  path: `${path}/get-options`,
  output: z.record(z.string(), z.array(z.string())),
})

export const getSystemTime = defineEndpoint({
  ...reading,
  name: 'scheduled-tasks.system-time',
  summary: 'The time and the zone that schedules go by',
  path: '/cloud-account/{id}/get-system-time',
  output: z.object({ time: timeSchema, timezone: z.string() }),
})

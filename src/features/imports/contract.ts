import * as z from 'zod'
import { staffOnly } from '#shared/access.ts'
import { defineEndpoint } from '#shared/api/endpoint.ts'
import { listQuery } from '#shared/api/list-query.ts'
import { amountSchema, idParams, proseSchema, standardProseSchema, timeSchema } from '#shared/fields.ts'

export const importSources = ['whmcs', 'cpanel'] as const
export type ImportSource = (typeof importSources)[number]

const progressSchema = z.object({ step: proseSchema, done: z.int(), total: z.int() })
export type Progress = z.infer<typeof progressSchema>

const reportSchema = z.object({
  /** `found` is the sum of the other three. `present` was brought by an earlier run. */
  counts: z.array(
    z.object({
      kind: standardProseSchema,
      found: z.int(),
      added: z.int(),
      present: z.int(),
      left_out: z.int(),
    }),
  ),
  /** `difference` is `source` less `left_out` less `here`, and should be zero. */
  totals: z.array(
    z.object({
      name: standardProseSchema,
      currency: z.string(),
      source: amountSchema,
      left_out: amountSchema,
      here: amountSchema,
      difference: amountSchema,
    }),
  ),
  /** What a host holds afterwards, as it counts. `here` should be `source` less `left_out`. */
  checks: z
    .array(z.object({ name: standardProseSchema, source: z.int(), left_out: z.int(), here: z.int() }))
    .optional(),
})
export type Report = z.infer<typeof reportSchema>

export const runSchema = z.object({
  id: z.int(),
  source: z.enum(importSources),
  label: z.string(),
  is_dry_run: z.boolean(),
  status: z.enum(['pending', 'running', 'succeeded', 'failed']),
  progress: progressSchema.nullable(),
  report: reportSchema.nullable(),
  error: proseSchema.nullable(),
  created_at: timeSchema,
  finished_at: timeSchema.nullable(),
})
export type Run = z.infer<typeof runSchema>

export const outcomes = ['left_out', 'changed'] as const

const noteSchema = z.object({
  kind: standardProseSchema,
  /** What it is called in the source, such as a row's id or a file's path. */
  item: z.string(),
  outcome: z.enum(outcomes),
  reason: proseSchema,
})
export type Note = z.infer<typeof noteSchema>

const reading = { method: 'GET', access: staffOnly } as const

export const listRuns = defineEndpoint({
  ...reading,
  name: 'imports.list',
  summary: 'Imports and their dry runs, newest first',
  path: '/api/v1/staff/import',
  query: listQuery(['id'], {}),
  output: runSchema,
  list: true,
})

export const getRun = defineEndpoint({
  ...reading,
  name: 'imports.get',
  summary: 'One import, with its progress and its report',
  path: '/api/v1/staff/import/{id}',
  params: idParams,
  output: runSchema,
})

export const listNotes = defineEndpoint({
  ...reading,
  name: 'imports.notes',
  summary: 'Each thing that an import left out or changed, with the reason',
  path: '/api/v1/staff/import/{id}/note',
  params: idParams,
  query: listQuery(['id'], {
    'filter[outcome]': z.enum(outcomes).optional(),
    'match[text]': z.string().max(200).optional(),
  }),
  output: noteSchema.extend({ id: z.int() }),
  list: true,
})

export const exportNotes = defineEndpoint({
  ...reading,
  name: 'imports.export-notes',
  summary: 'What an import left out or changed, as CSV',
  path: '/api/v1/staff/import/{id}/csv',
  params: idParams,
  download: 'text/csv; charset=utf-8',
  output: z.null(),
})

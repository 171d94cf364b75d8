import * as z from 'zod'
import { onSite } from '#features/sites/contract.ts'
import { defineEndpoint } from '#shared/api/endpoint.ts'
import { taskSchema } from '#shared/api/live.ts'
import { proseSchema, timeSchema } from '#shared/fields.ts'
import { findingSchema } from '#shared/site-care.ts'

const reportSchema = z.object({
  /** What ran. */
  analyser: z.string(),
  /** Of everything, also where `files` stops at the limit. */
  totals: z.object({ files: z.int(), errors: z.int(), warnings: z.int() }),
  files: z.array(z.object({ path: z.string(), findings: z.array(findingSchema) })),
})
export type CompatibilityReport = z.infer<typeof reportSchema>

export const checkSchema = z
  .object({
    id: z.int(),
    php_version: z.string(),
    status: z.enum(['running', 'completed', 'failed']),
    date: timeSchema,
    report: reportSchema.nullable(),
    error: proseSchema.nullable(),
  })
  .meta({ id: 'CompatibilityCheck' })
export type CompatibilityCheck = z.infer<typeof checkSchema>

export const listCompatibilityChecks = defineEndpoint({
  ...onSite('read'),
  name: 'compatibility.list',
  summary: "The latest check of a site's code against each PHP version",
  method: 'GET',
  path: '/api/v1/site/{id}/compatibility-check',
  output: z.array(checkSchema),
})

export const startCompatibilityCheck = defineEndpoint({
  ...onSite('write'),
  name: 'compatibility.start',
  summary: "Check a site's code against a PHP version that its host has",
  method: 'POST',
  path: '/api/v1/site/{id}/compatibility-check',
  body: z.object({ php_version: z.string().trim().max(10) }),
  output: checkSchema.extend({ task: taskSchema }),
  creates: true,
})

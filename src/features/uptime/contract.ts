import * as z from 'zod'
import { onSite, siteScreenPath } from '#features/sites/contract.ts'
import { defineEndpoint } from '#shared/api/endpoint.ts'
import { listQuery } from '#shared/api/list-query.ts'
import { timeSchema } from '#shared/fields.ts'

export const checkMinutes = 5
export const summedDays = 30

export function uptimeScreenPath(siteId: number): string {
  return `${siteScreenPath(siteId)}/uptime`
}

export const outageSchema = z
  .object({
    id: z.int(),
    cause: z.enum(['error', 'no_answer', 'host_unreachable']),
    http_status: z.int().nullable(),
    start_date: timeSchema,
    end_date: timeSchema.nullable(),
    /** So far, for one that has not ended. */
    minutes: z.int(),
  })
  .meta({ id: 'Outage' })
export type Outage = z.infer<typeof outageSchema>

const uptimeSchema = z.object({
  /** `unchecked` for a copy, a suspended site, and one that has had no check yet. */
  status: z.enum(['up', 'down', 'unchecked']),
  checked_at: timeSchema.nullable(),
  /** From when `percent` counts: 30 days ago, or when checks began. */
  since: timeSchema,
  percent: z.number().nullable(),
  down_minutes: z.int(),
})
export type Uptime = z.infer<typeof uptimeSchema>

export const getUptime = defineEndpoint({
  ...onSite('read'),
  name: 'uptime.get',
  summary: 'Whether a site answers, and for how much of the last 30 days it did',
  method: 'GET',
  path: '/api/v1/site/{id}/uptime',
  output: uptimeSchema,
})

export const listOutages = defineEndpoint({
  ...onSite('read'),
  name: 'uptime.outages',
  summary: "A site's outages, newest first",
  method: 'GET',
  path: '/api/v1/site/{id}/outage',
  query: listQuery(['start_date'], {}),
  output: outageSchema,
  list: true,
})

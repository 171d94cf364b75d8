import * as z from 'zod'
import { can, inBeta, staffOnly } from '#shared/access.ts'
import { defineEndpoint } from '#shared/api/endpoint.ts'
import { between, containing, listQuery } from '#shared/api/list-query.ts'
import { idField, line, proseSchema, timeSchema } from '#shared/fields.ts'

export const activitySchema = z
  .object({
    id: z.int(),
    action: z.string(),
    title: proseSchema,
    /** Ids, names and amounts, as one line. */
    details: z.string(),
    actor: z.enum(['member', 'staff', 'visitor', 'system']),
    /** Set for a member, also one who has left. */
    user: z.object({ id: z.int(), name: z.string(), email: z.string() }).nullable(),
    ip: z.string().nullable(),
    created_at: timeSchema,
  })
  .meta({ id: 'Activity' })
export type Activity = z.infer<typeof activitySchema>

export const listActivity = defineEndpoint({
  name: 'activity.list',
  summary: 'What was done in the account, and by whom',
  method: 'GET',
  path: '/api/v1/activity',
  access: inBeta(can('read', 'account')),
  query: listQuery(['created_at'], {
    'match[text]': containing,
    'filter[action]': line(100).optional(),
    'filter[actor]': activitySchema.shape.actor.optional(),
    'filter[user_id]': idField().optional(),
    'range[created_at]': between(z.union([z.iso.datetime({ offset: true }), z.iso.date()])),
  }),
  output: activitySchema,
  list: true,
})

const auditEntrySchema = z.object({
  ...activitySchema.shape,
  /** As it was recorded. Amounts are in minor units. */
  details: z.record(z.string(), z.unknown()),
  client: z.object({ id: z.int(), name: z.string() }).nullable(),
  /** `request:<id>` or `job:<name>`, as the process log has it. */
  source: z.string(),
})
export type AuditEntry = z.infer<typeof auditEntrySchema>

export const listAuditLog = defineEndpoint({
  name: 'activity.audit-log',
  summary: 'All that was done in the portal, and by whom, staff included',
  method: 'GET',
  path: '/api/v1/staff/audit-log',
  access: staffOnly,
  query: listActivity.query.extend({ 'filter[client_id]': idField().optional() }),
  output: auditEntrySchema,
  list: true,
})

import * as z from 'zod'
import { staffIn } from '#shared/access.ts'
import { defineEndpoint } from '#shared/api/endpoint.ts'
import { optionalLine } from '#shared/fields.ts'

export const maintenanceSchema = z.object({
  enabled: z.boolean(),
  /** Shown to customers in place of the standard text. */
  message: optionalLine(300).default(''),
})
export type Maintenance = z.infer<typeof maintenanceSchema>

export const getMaintenance = defineEndpoint({
  name: 'maintenance.get',
  summary: 'Whether the portal is closed for maintenance',
  method: 'GET',
  path: '/api/v1/staff/maintenance',
  access: staffIn('operations'),
  output: maintenanceSchema,
})

export const setMaintenance = defineEndpoint({
  name: 'maintenance.set',
  summary: 'Close the portal to all but staff, or open it again. Sites and background work go on.',
  method: 'PUT',
  path: '/api/v1/staff/maintenance',
  access: staffIn('operations'),
  body: maintenanceSchema,
  output: maintenanceSchema,
})

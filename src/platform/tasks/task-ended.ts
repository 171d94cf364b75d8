import * as z from 'zod'
import { defineEvent } from '../events.ts'

export const taskEnded = defineEvent(
  'tasks.ended',
  z.object({
    clientId: z.int(),
    uuid: z.uuid(),
    action: z.string(),
    status: z.enum(['succeeded', 'failed']),
    siteId: z.int().nullable(),
    serviceId: z.int().nullable(),
  }),
)

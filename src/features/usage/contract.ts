import * as z from 'zod'
import { staffIn } from '#shared/access.ts'
import { defineEndpoint } from '#shared/api/endpoint.ts'
import { idParams, line, wholeNumber } from '#shared/fields.ts'

export const recordUsage = defineEndpoint({
  name: 'usage.record',
  summary: "Report a service's use of something metered, as from an outside collector",
  method: 'POST',
  path: '/api/v1/staff/service/{id}/usage',
  access: staffIn('billing', 'operations'),
  params: idParams,
  body: z.object({
    metric: line(50),
    quantity: wholeNumber(0, 1e12, 'Must be a whole number from 0 to 10^12'),
    /** Names the reading, so that it counts once however often it is sent. */
    key: line(100),
  }),
  output: z.object({ is_metered: z.boolean() }),
})

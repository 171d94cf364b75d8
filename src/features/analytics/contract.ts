import * as z from 'zod'
import { trackingSchema } from '#features/brands/contract.ts'
import { staffOnly } from '#shared/access.ts'
import { defineEndpoint } from '#shared/api/endpoint.ts'
import { chatUrlField, isCallable } from '#shared/contact-fields.ts'
import { idParams, optionalLine } from '#shared/fields.ts'

const brandTrackingSchema = z.object({ id: z.int(), name: z.string(), tracking: trackingSchema })
export type BrandTracking = z.infer<typeof brandTrackingSchema>

export const listTracking = defineEndpoint({
  name: 'analytics.settings',
  summary: "Each brand's tag manager and sales contacts",
  method: 'GET',
  path: '/api/v1/staff/tracking',
  access: staffOnly,
  output: z.array(brandTrackingSchema),
})

export const saveTracking = defineEndpoint({
  name: 'analytics.save-settings',
  summary: "Set a brand's tag manager and sales contacts",
  method: 'PUT',
  path: '/api/v1/staff/brand/{id}/tracking',
  access: staffOnly,
  params: idParams,
  body: z.object({
    tag_manager_id: optionalLine(30)
      .toUpperCase()
      .regex(/^(GTM-[A-Z\d]{4,})?$/, 'Enter a container id like GTM-ABC1234')
      .nullable()
      .transform((id) => id || null)
      .default(null),
    cookie_without_consent: z.boolean().default(false),
    sales_chat_url: chatUrlField.default(null),
    sales_phone: optionalLine(40)
      .refine((text) => text === '' || isCallable(text), 'Enter a phone number')
      .nullable()
      .transform((number) => number || null)
      .default(null),
  }),
  output: trackingSchema,
})

import * as z from 'zod'
import { can, staffOnly } from '#shared/access.ts'
import { defineEndpoint } from '#shared/api/endpoint.ts'
import { idParams } from '#shared/fields.ts'

const asExport = {
  method: 'GET',
  effect: 'changes',
  fresh: true,
  download: 'application/json',
  output: z.null(),
  rateLimit: { max: 10, seconds: 3600 },
} as const

export const exportOwnData = defineEndpoint({
  ...asExport,
  name: 'privacy.export',
  summary: 'All that is stored about the account, for its holder',
  path: '/api/v1/client/export',
  access: can('read', 'account'),
})

export const exportClientData = defineEndpoint({
  ...asExport,
  name: 'privacy.export-client',
  summary: 'All that is stored about a customer, as they would get it',
  path: '/api/v1/staff/client/{id}/export',
  access: staffOnly,
  params: idParams,
})

export const obstacles = ['services', 'resources', 'zones', 'invoices', 'money', 'work'] as const
export type Obstacle = (typeof obstacles)[number]

const erasureSchema = z
  .object({
    name: z.string(),
    erased_at: z.iso.datetime().nullable(),
    /** What has to end first. */
    obstacles: z.array(z.enum(obstacles)),
  })
  .meta({ id: 'Erasure' })
export type Erasure = z.infer<typeof erasureSchema>

const erasure = {
  path: '/api/v1/staff/client/{id}/erasure',
  access: staffOnly,
  params: idParams,
  output: erasureSchema,
} as const

export const getErasure = defineEndpoint({
  ...erasure,
  name: 'privacy.get-erasure',
  summary: "Whether a customer's data can be erased, or was",
  method: 'GET',
})

export const eraseClient = defineEndpoint({
  ...erasure,
  name: 'privacy.erase',
  summary: "Erase a customer's personal data, and keep the books",
  method: 'POST',
  fresh: true,
})

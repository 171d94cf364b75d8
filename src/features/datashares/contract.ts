import * as z from 'zod'
import { anyone, can } from '#shared/access.ts'
import { defineEndpoint } from '#shared/api/endpoint.ts'
import { idParams, timeSchema, uuidParams } from '#shared/fields.ts'

export const unlimitedUses = -1

/** A secret that was shared in a support ticket. Reading it needs the permission to write tickets. */
export const ticketSecretType = 'ticket'

export const datashareSchema = z
  .object({
    id: z.int(),
    uuid: z.uuid(),
    /** What the secret opens: `app-admin` or `database`. */
    type: z.string(),
    /** What goes with the secret and is none itself, such as `username` or `database`. */
    details: z.record(z.string(), z.string()),
    /** Both are -1 when views are unlimited. */
    uses: z.int(),
    max_uses: z.int(),
    expiration_date: timeSchema.nullable(),
    share_date: timeSchema,
    owner: z.object({ id: z.int(), name: z.string() }),
    /** Neither used up nor expired. */
    is_viewable: z.boolean(),
  })
  .meta({ id: 'Datashare' })
export type Datashare = z.infer<typeof datashareSchema>

export const getDatashare = defineEndpoint({
  name: 'datashares.get',
  summary: 'A shared password, without the password',
  method: 'GET',
  path: '/api/v1/datashare/{uuid}',
  access: can('write', 'services'),
  owner: { param: 'uuid', table: 'datashares', column: 'uuid' },
  params: uuidParams,
  output: datashareSchema,
})

export const retrieveDatashare = defineEndpoint({
  name: 'datashares.retrieve',
  impersonation: 'refused',
  summary: 'Read a shared password. This uses up one view.',
  method: 'POST',
  path: '/datashare/{id}',
  action: 'retrieve',
  access: can('write', 'services'),
  owner: { param: 'id', table: 'datashares' },
  params: idParams,
  output: datashareSchema.extend({ secret: z.string() }),
})

export const generatePassphrase = defineEndpoint({
  name: 'datashares.passphrase',
  summary: 'A random passphrase of seven words',
  method: 'GET',
  path: '/user/generate-passphrase',
  access: anyone,
  output: z.object({ passphrase: z.string() }),
})

import * as z from 'zod'
import { anyMember, anyStaff } from '#shared/access.ts'
import { defineEndpoint } from '#shared/api/endpoint.ts'
import { containing, listQuery } from '#shared/api/list-query.ts'
import { idParams, line, timeSchema, wholeNumber } from '#shared/fields.ts'
import { resources } from '#shared/permissions.ts'

export const tokensPerMember = 100

export const apiTokenSchema = z
  .object({
    id: z.int(),
    name: z.string(),
    last_characters: z.string(),
    /** Null for all that its user holds. It never has more than they do. */
    permissions: z.partialRecord(z.enum(resources), z.int()).nullable(),
    user_id: z.int(),
    user_name: z.string(),
    created_at: timeSchema,
    expires_at: timeSchema.nullable(),
    is_expired: z.boolean(),
    /** To the minute. */
    last_used_at: timeSchema.nullable(),
    last_used_ip: z.string().nullable(),
  })
  .meta({ id: 'ApiToken' })
export type ApiToken = z.infer<typeof apiTokenSchema>

export const listApiTokens = defineEndpoint({
  name: 'api-tokens.list',
  summary: "Your API tokens in this account. Those who may read users see every member's.",
  method: 'GET',
  path: '/api-token',
  access: anyMember,
  query: listQuery(['name', 'created_at', 'last_used_at'], { 'match[name]': containing }),
  output: apiTokenSchema,
  list: true,
})

export const addApiToken = defineEndpoint({
  name: 'api-tokens.add',
  summary: 'Create an API token. Only this reply shows it.',
  method: 'POST',
  path: '/api-token',
  access: anyMember,
  fresh: true,
  body: z.object({
    name: line(100),
    expires_at: z.iso.datetime({ offset: true, error: 'Write the time as 2031-01-31T12:00:00Z' }).nullish(),
    /** In place of `expires_at`. */
    expires_in_days: wholeNumber(1, 3650, 'Must be from 1 to 3650').optional(),
    permissions: z
      .partialRecord(z.enum(resources), wholeNumber(0, 7, 'Invalid permissions'), {
        error: 'Invalid permissions',
      })
      .nullish(),
  }),
  output: apiTokenSchema.extend({ token: z.string() }),
  creates: true,
})

const oneToken = {
  path: '/api-token/{id}',
  access: anyMember,
  apiTokens: 'refused',
  owner: { param: 'id', table: 'api_tokens' },
  params: idParams,
} as const

export const renameApiToken = defineEndpoint({
  ...oneToken,
  name: 'api-tokens.rename',
  summary: 'Rename an API token',
  method: 'PATCH',
  body: z.object({ name: line(100) }),
  output: apiTokenSchema,
})

export const revokeApiToken = defineEndpoint({
  ...oneToken,
  name: 'api-tokens.revoke',
  summary: 'Revoke an API token',
  method: 'DELETE',
  output: z.null(),
})

const ofStaff = { path: '/api/v1/staff/api-token', access: anyStaff, apiTokens: 'refused' } as const

export const listStaffTokens = defineEndpoint({
  ...listApiTokens,
  ...ofStaff,
  name: 'api-tokens.list-staff',
  summary: "Your API tokens as a member of staff. Administrators see everyone's.",
})

export const addStaffToken = defineEndpoint({
  ...addApiToken,
  ...ofStaff,
  name: 'api-tokens.add-staff',
  summary: 'Create an API token with your roles as a member of staff. Only this reply shows it.',
  body: addApiToken.body.omit({ permissions: true }),
})

export const revokeStaffToken = defineEndpoint({
  ...ofStaff,
  name: 'api-tokens.revoke-staff',
  summary: "Revoke a member of staff's API token",
  method: 'DELETE',
  path: '/api/v1/staff/api-token/{id}',
  params: idParams,
  output: z.null(),
})

import * as z from 'zod'
import { anyone, anyUser } from '#shared/access.ts'
import { defineEndpoint } from '#shared/api/endpoint.ts'
import { timeSchema } from '#shared/fields.ts'

export const identityTokenMinutes = 5

export const getIdentityToken = defineEndpoint({
  name: 'chat.identity-token',
  impersonation: 'refused',
  summary: 'A short-lived JWT that tells a chat widget who the user is. It opens nothing in the portal.',
  method: 'GET',
  path: '/api/v1/user/identity-token/salesforce',
  access: anyUser,
  output: z.object({ token: z.string(), expires_at: timeSchema }),
  rateLimit: { max: 60, seconds: 60 },
})

export const getIdentityKeys = defineEndpoint({
  name: 'chat.identity-keys',
  summary: 'The public key that checks identity tokens, as a JSON Web Key Set',
  method: 'GET',
  path: '/api/v1/identity-token/jwks.json',
  access: anyone,
  output: z.null(),
  download: 'application/json',
})

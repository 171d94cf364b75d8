import * as z from 'zod'
import { anyUser, staffRoles, type Viewer } from '#shared/access.ts'
import { defineEndpoint } from '#shared/api/endpoint.ts'
import { resources } from '#shared/permissions.ts'

export const twoFactorProviders = ['authenticator', 'sms'] as const
export type TwoFactorProvider = (typeof twoFactorProviders)[number]

const clientNameSchema = z.object({ id: z.int(), name: z.string() })

export const userSchema = z
  .object({
    id: z.int(),
    first_name: z.string(),
    last_name: z.string(),
    email: z.string(),
    verified: z.boolean(),
    status: z.enum(['active', 'disabled']),
    cell: z.string(),
    country_code: z.string(),
    /** The user's choices. Null leaves it to the browser. */
    language: z.string().nullable(),
    time_zone: z.string().nullable(),
    two_factor_provider: z.enum(twoFactorProviders).nullable(),
    /** The account or the staff console requires two-factor, and stays closed to this user until they turn it on. */
    needs_two_factor: z.boolean(),
    is_beta_tester: z.boolean(),
    has_beta_features: z.boolean(),
    /** The provider's staff. */
    is_admin: z.boolean(),
    staff_roles: z.array(z.enum(staffRoles)),
    /** Set while one of the staff acts in `client`. */
    impersonation: z.object({ ends_at: z.string(), seconds_left: z.int() }).nullable(),
    /** The account that this session acts for. Staff have none. */
    client: clientNameSchema.nullable(),
    is_owner: z.boolean(),
    /** The account is a partner's. */
    is_partner: z.boolean(),
    overdue_halt: z.boolean(),
    /** Codes by resource: read 1, write 2, delete 4. All are 0 until the email address is verified. */
    permissions: z.partialRecord(z.enum(resources), z.int()),
    loginable_clients: z.array(clientNameSchema),
    default_client: clientNameSchema.nullable(),
  })
  .meta({ id: 'User' })
export type User = z.infer<typeof userSchema>

export function viewerOf(user: User): Viewer {
  return {
    clientId: user.client?.id ?? null,
    verified: user.verified,
    isOwner: user.is_owner,
    isStaff: user.is_admin,
    staffRoles: user.staff_roles,
    isImpersonating: user.impersonation !== null,
    overdueHalt: user.overdue_halt,
    needsTwoFactor: user.needs_two_factor,
    hasBeta: user.has_beta_features,
    permissions: user.permissions,
  }
}

export const getUser = defineEndpoint({
  name: 'accounts.self',
  summary: 'The signed-in user',
  method: 'GET',
  path: '/api/v1/user/self',
  access: anyUser,
  output: userSchema,
})

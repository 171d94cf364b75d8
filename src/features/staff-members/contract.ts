import * as z from 'zod'
import { userSchema } from '#features/accounts/contract.ts'
import { anyone, staffOnly, staffRoles } from '#shared/access.ts'
import { defineEndpoint } from '#shared/api/endpoint.ts'
import { emailField, idParams, line, newPasswordField, timeSchema } from '#shared/fields.ts'

export const invitationDays = 3

const rolesField = z
  .array(z.enum(staffRoles))
  .min(1, 'Choose at least one role')
  .max(20)
  .transform((chosen) => staffRoles.filter((role) => chosen.includes(role)))

const staffMemberSchema = z.object({
  id: z.int(),
  name: z.string(),
  email: z.string(),
  roles: z.array(z.enum(staffRoles)),
  has_two_factor: z.boolean(),
})
export type StaffMember = z.infer<typeof staffMemberSchema>

const invitationSchema = z.object({
  id: z.int(),
  email: z.string(),
  roles: z.array(z.enum(staffRoles)),
  expires_at: timeSchema,
  is_expired: z.boolean(),
})
export type StaffInvitation = z.infer<typeof invitationSchema>

export const listStaff = defineEndpoint({
  name: 'staff-members.list',
  summary: "The provider's staff, and those who are invited",
  method: 'GET',
  path: '/api/v1/staff/member',
  access: staffOnly,
  output: z.object({ members: z.array(staffMemberSchema), invitations: z.array(invitationSchema) }),
})

const oneMember = {
  path: '/api/v1/staff/member/{id}',
  access: staffOnly,
  fresh: true,
  params: idParams,
  output: z.null(),
} as const

export const setStaffRoles = defineEndpoint({
  ...oneMember,
  name: 'staff-members.set-roles',
  summary: "Change a staff member's roles. One administrator must remain.",
  method: 'PATCH',
  body: z.object({ roles: rolesField }),
})

export const removeStaff = defineEndpoint({
  ...oneMember,
  name: 'staff-members.remove',
  summary: "Disable a staff member's login. One administrator must remain.",
  method: 'DELETE',
})

export const inviteStaff = defineEndpoint({
  name: 'staff-members.invite',
  summary: 'Mail an invitation to join the staff. It replaces an earlier one to that address.',
  method: 'POST',
  path: '/api/v1/staff/invitation',
  access: staffOnly,
  fresh: true,
  body: z.object({ email: emailField, roles: rolesField }),
  output: invitationSchema,
  creates: true,
  rateLimit: { max: 30, seconds: 60 },
})

export const withdrawInvitation = defineEndpoint({
  name: 'staff-members.withdraw-invitation',
  summary: 'Withdraw an invitation to join the staff',
  method: 'DELETE',
  path: '/api/v1/staff/invitation/{id}',
  access: staffOnly,
  params: idParams,
  output: z.null(),
})

export const joinStaff = defineEndpoint({
  name: 'staff-members.join',
  summary: "Accept an invitation to join the staff with its link's code, and sign in",
  method: 'POST',
  path: '/api/v1/staff-invitation/accept',
  access: anyone,
  body: z.object({
    code: line(200),
    first_name: line(100),
    last_name: line(100),
    password: newPasswordField,
  }),
  output: userSchema,
  rateLimit: { max: 30, seconds: 60 },
})

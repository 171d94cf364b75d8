import { sql } from 'kysely'
import * as z from 'zod'
import { appointStaff, disableUser } from '#features/accounts/server/index.ts'
import { defineEvent } from '#platform/events.ts'
import { route, type Route } from '#platform/http/route.ts'
import type { Work } from '#platform/work.ts'
import type { StaffRole } from '#shared/access.ts'
import { conflict, notFound } from '#shared/api/errors.ts'
import { listStaff, removeStaff, setStaffRoles, type StaffMember } from '../contract.ts'
import { presentInvitation } from './invitations.ts'

export const staffRemoved = defineEvent('staff-members.removed', z.object({ userId: z.int() }))

function activeStaff({ db }: Work): Promise<StaffMember[]> {
  return db
    .selectFrom('users')
    .select(['id', 'email', 'staff_roles as roles'])
    .select(sql<string>`first_name || ' ' || last_name`.as('name'))
    .select(sql<boolean>`two_factor_provider is not null`.as('has_two_factor'))
    .where('is_staff', '=', true)
    .where('status', '=', 'active')
    .orderBy('name')
    .execute()
}

/** Readies a member for `roles`, which are none for one who leaves. Answers with them as they were. */
async function prepareChange(work: Work, id: number, roles: StaffRole[]): Promise<StaffMember> {
  // Two administrators may remove each other at the same moment.
  await sql`select pg_advisory_xact_lock(hashtext('porthole staff'))`.execute(work.db)
  const staff = await activeStaff(work)
  const member = staff.find((each) => each.id === id)
  if (!member) throw notFound('staff member')
  if (roles.includes('administrator')) return member
  if (!staff.some((other) => other !== member && other.roles.includes('administrator')))
    throw conflict('last_administrator', 'This is the last administrator. Make somebody else one first.')
  // Or they could come back through an invitation that they sent to another address of theirs.
  await work.db.deleteFrom('staff_invitations').where('invited_by', '=', id).execute()
  return member
}

export const memberRoutes: Route[] = [
  route(listStaff, async ({ work }) => {
    const invitations = await work.db.selectFrom('staff_invitations').selectAll().orderBy('email').execute()
    return {
      members: await activeStaff(work),
      invitations: invitations.map((row) => presentInvitation(row, work.now)),
    }
  }),
  route(setStaffRoles, async ({ work, params, body: { roles }, note }) => {
    const before = await prepareChange(work, params.id, roles)
    await appointStaff(work, params.id, roles)
    note({ email: before.email, roles, roles_before: before.roles })
    return null
  }),
  route(removeStaff, async ({ work, params, note }) => {
    const { email } = await prepareChange(work, params.id, [])
    // They stay marked as staff, so that customers' activity logs go on hiding who they were.
    await disableUser(work, params.id)
    await staffRemoved.emit(work, { userId: params.id })
    note({ email })
    return null
  }),
]

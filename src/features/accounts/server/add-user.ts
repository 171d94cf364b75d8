import type { Work } from '#platform/work.ts'
import { conflict, type ApiError } from '#shared/api/errors.ts'
import type { Team } from '#shared/permissions.ts'

export interface NewUser {
  email: string
  password_hash: string
  first_name: string
  last_name: string
  /** Makes an administrator. */
  is_staff?: boolean
  /** For the demo's published staff login only. */
  two_factor_waived?: boolean
  default_client_id?: number
  verified_at?: Date
}

export function emailTaken(): ApiError {
  const message = 'An account with this email address exists. Sign in instead.'
  return conflict('email_taken', message, { email: message })
}

/** Somebody who was only invited so far keeps their id and their invitations. Needs the system scope. */
export async function addUser(work: Work, given: NewUser): Promise<number> {
  const person = { ...given, browser_language: work.cause.language }
  const user = given.is_staff ? { ...person, staff_roles: ['administrator' as const] } : person
  const added = await work.db
    .insertInto('users')
    .values({ ...user, created_at: work.now })
    .onConflict((existing) =>
      existing
        .column('email')
        .doUpdateSet({ ...user, status: 'active' })
        .where('users.status', '=', 'invited'),
    )
    .returning('id')
    .executeTakeFirst()
  if (!added) throw emailTaken()
  return added.id
}

export async function addTeam(work: Work, clientId: number, team: Team & { name: string }): Promise<number> {
  const { id } = await work.db
    .insertInto('teams')
    .values({ ...team, client_id: clientId, permissions: JSON.stringify(team.permissions) })
    .returning('id')
    .executeTakeFirstOrThrow()
  return id
}

export async function addMember(
  work: Work,
  clientId: number,
  userId: number,
  { isOwner = false, teamIds = [] }: { isOwner?: boolean; teamIds?: number[] },
): Promise<void> {
  const member = { client_id: clientId, user_id: userId }
  await work.db
    .insertInto('memberships')
    .values({ ...member, is_owner: isOwner, created_at: work.now })
    .execute()
  if (teamIds.length === 0) return
  await work.db
    .insertInto('team_members')
    .values(teamIds.map((team_id) => ({ ...member, team_id })))
    .execute()
}

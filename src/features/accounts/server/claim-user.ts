import * as z from 'zod'
import { defineEvent } from '#platform/events.ts'
import type { Work } from '#platform/work.ts'
import type { StaffRole } from '#shared/access.ts'
import { announceAccessChange } from './access-changed.ts'
import { removeMember } from './memberships.ts'
import { endSessions, setPassword } from './set-password.ts'

// These need the system scope.

/** A login starts afresh, maybe in other hands. Reactions forget whatever signs in without its password. */
export const loginReissued = defineEvent('accounts.login-reissued', z.object({ userId: z.int() }))

/** The id behind an email address. An unknown address gets a user who cannot sign in yet. */
export async function reserveUser(work: Work, email: string): Promise<number> {
  const { id } = await work.db
    .insertInto('users')
    .values({
      email,
      status: 'invited',
      password_hash: '',
      first_name: '',
      last_name: '',
      created_at: work.now,
    })
    .onConflict((existing) => existing.column('email').doUpdateSet({ email }))
    .returning('id')
    .executeTakeFirstOrThrow()
  return id
}

export async function clearTwoFactor({ db }: Work, userId: number): Promise<void> {
  await db
    .updateTable('users')
    .set({ two_factor_provider: null, sealed_totp_secret: null, totp_last_step: 0 })
    .where('id', '=', userId)
    .execute()
  await db.deleteFrom('backup_codes').where('user_id', '=', userId).execute()
}

/**
 * Hands a user to somebody who has just proved its address. A stranger may have signed up under that address, or
 * staff who have left may have used it, so no way in that was set up before is kept.
 */
export async function claimUser(
  work: Work,
  userId: number,
  { passwordHash, ...names }: { first_name: string; last_name: string; passwordHash: string },
): Promise<void> {
  await setPassword(work, userId, passwordHash)
  await clearTwoFactor(work, userId)
  await loginReissued.emit(work, { userId })
  await work.db
    .updateTable('users')
    .set({ ...names, status: 'active', cell: '' })
    .where('id', '=', userId)
    .execute()
}

/** Records that a user joined an account through a mailed link, which proves their address. */
export async function welcomeUser(work: Work, userId: number, clientId: number): Promise<void> {
  await work.db
    .updateTable('users')
    .set((row) => ({
      verified_at: row.fn.coalesce('verified_at', row.val(work.now)),
      default_client_id: row.fn.coalesce('default_client_id', row.val(clientId)),
    }))
    .where('id', '=', userId)
    .execute()
}

/** Gives a user whose address is proven their roles among the staff. */
export async function appointStaff(work: Work, userId: number, roles: StaffRole[]): Promise<void> {
  await work.db
    .updateTable('users')
    .set((row) => ({
      is_staff: true,
      staff_roles: roles,
      verified_at: row.fn.coalesce('verified_at', row.val(work.now)),
    }))
    .where('id', '=', userId)
    .execute()
}

/** They leave the accounts that they do not own, so that nothing there waits for the address's next holder. */
export async function disableUser(work: Work, userId: number): Promise<void> {
  await work.db.updateTable('users').set({ status: 'disabled' }).where('id', '=', userId).execute()
  await endSessions(work, userId)
  const places = await work.db
    .selectFrom('memberships')
    .select(['client_id', 'is_owner'])
    .where('user_id', '=', userId)
    .execute()
  for (const { client_id, is_owner } of places)
    await (is_owner
      ? announceAccessChange(work, client_id)
      : removeMember(work, { client_id, user_id: userId }))
}

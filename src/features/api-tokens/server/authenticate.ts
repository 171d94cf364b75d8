import { authenticateSession, loadStanding } from '#features/accounts/server/index.ts'
import type { Actor } from '#platform/http/route.ts'
import type { Platform } from '#platform/platform.ts'
import { hashToken } from '#platform/secrets.ts'

/** Tells it from a session's token, and lets secret scanners find one that was leaked. */
export const tokenPrefix = 'pth_'

/** Takes an API token or a session's. */
export async function authenticate(platform: Platform, token: string, ip?: string): Promise<Actor | null> {
  if (!token.startsWith(tokenPrefix)) return authenticateSession(platform, token)
  const { db } = platform.database
  const now = platform.clock.now()
  const row = await db
    .selectFrom('api_tokens')
    .select(['id', 'user_id', 'client_id', 'permissions', 'expires_at', 'last_used_at'])
    .where('token_hash', '=', hashToken(token))
    .executeTakeFirst()
  if (!row || (row.expires_at && row.expires_at <= now)) return null
  const standing = await loadStanding(db, { userId: row.user_id, clientId: row.client_id }, row.permissions)
  if (!standing) return null

  if (ip && now.getTime() - (row.last_used_at?.getTime() ?? 0) >= 60_000) {
    await db
      .updateTable('api_tokens')
      .set({ last_used_at: now, last_used_ip: ip })
      .where('id', '=', row.id)
      .execute()
  }
  // A token is either for one account or for its user's place among the provider's staff, never both.
  const isStaff = standing.isStaff && row.client_id === null
  if (row.client_id === null && !isStaff) return null
  const isOwner = standing.isOwner && row.permissions === null
  return { ...standing, isOwner, isStaff, sessionId: null, apiTokenId: row.id, isFresh: false }
}

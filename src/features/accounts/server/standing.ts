import { sql, type Expression, type RawBuilder } from 'kysely'
import type { Db } from '#platform/db/tables.ts'
import type { Actor } from '#platform/http/route.ts'
import type { StaffRole } from '#shared/access.ts'
import { combineTeams, narrow, type Permissions, type Team } from '#shared/permissions.ts'
import { betaFeaturesSetting } from './beta-features.ts'

/** What a user may do in an account at this moment, however they signed in. */
export type Standing = Omit<Actor, 'sessionId' | 'apiTokenId' | 'isFresh'>

export interface StandingRow {
  user_id: number
  verified: boolean
  is_staff: boolean
  staff_roles: StaffRole[]
  has_beta: boolean
  needs_two_factor: boolean
  /** Null for an account that the user is not in. */
  is_owner: boolean | null
  overdue_halt: boolean | null
  teams: (Team & { site_ids: number[] | null })[]
}

/** Every call asks this, so it is plain SQL, which takes the least time to put together. */
export function standingQuery(
  userId: Expression<number> | number,
  clientId: number | null,
): RawBuilder<StandingRow> {
  return sql`select users.id as user_id, verified_at is not null as verified, is_staff, staff_roles, is_owner, overdue_halt,
    is_beta_tester or not exists (select from settings where name = ${sql.lit(betaFeaturesSetting)} and value = 'false') as has_beta,
    two_factor_provider is null and (requires_two_factor is true or is_staff and not two_factor_waived) as needs_two_factor,
    case when not is_owner then (select coalesce(json_agg(teams), '[]') from team_members join teams on teams.id = team_id
      where team_members.client_id = memberships.client_id and team_members.user_id = users.id) else '[]' end as teams
    from users left join memberships on memberships.user_id = users.id and memberships.client_id = ${clientId ?? 0}
      left join clients on clients.id = memberships.client_id
    where users.id = ${userId} and users.status = 'active'`
}

/**
 * Null for a user who is disabled or not in the account. `ceiling` is an API token's narrower permissions.
 * Needs the system scope.
 */
export async function loadStanding(
  db: Db,
  { userId, clientId }: { userId: number; clientId: number | null },
  ceiling: Permissions | null = null,
): Promise<Standing | null> {
  return standingOf((await standingQuery(userId, clientId).execute(db)).rows[0], clientId, ceiling)
}

export function standingOf(
  row: StandingRow | undefined,
  clientId: number | null,
  ceiling: Permissions | null = null,
): Standing | null {
  if (!row || (clientId !== null && row.is_owner === null)) return null

  const { user_id: userId, verified, needs_two_factor: needsTwoFactor } = row
  const teams = row.is_owner ? [{ is_superuser: true, permissions: {}, site_ids: null }] : row.teams
  const grants = (verified && !needsTwoFactor ? teams : []).map((team) => ({
    permissions: narrow(combineTeams([team]), ceiling),
    siteIds: team.site_ids,
  }))
  return {
    userId,
    clientId,
    verified,
    needsTwoFactor,
    isOwner: row.is_owner === true,
    isStaff: row.is_staff && verified,
    staffRoles: row.staff_roles,
    overdueHalt: row.overdue_halt === true,
    hasBeta: row.has_beta,
    permissions: combineTeams(grants),
    grants,
  }
}

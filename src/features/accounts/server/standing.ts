import { sql } from 'kysely'
import type { Db } from '#platform/db/tables.ts'
import type { Actor } from '#platform/http/route.ts'
import { combineTeams, narrow, type Permissions, type Team } from '#shared/permissions.ts'
import { betaFeaturesSetting } from './beta-features.ts'

/** What a user may do in an account at this moment, however they signed in. */
export type Standing = Omit<Actor, 'sessionId' | 'apiTokenId' | 'isFresh'>

const teamsOfMember = sql<(Team & { site_ids: number[] | null })[]>`(
  select coalesce(json_agg(teams), '[]') from team_members join teams on teams.id = team_members.team_id
  where team_members.client_id = memberships.client_id and team_members.user_id = users.id)`

const betaIsOff = sql<boolean>`exists (select from settings where name = ${betaFeaturesSetting} and value = 'false')`

/**
 * Null for a user who is disabled or not in the account. `ceiling` is an API token's narrower permissions.
 * Needs the system scope.
 */
export async function loadStanding(
  db: Db,
  { userId, clientId }: { userId: number; clientId: number | null },
  ceiling: Permissions | null = null,
): Promise<Standing | null> {
  const row = await db
    .selectFrom('users')
    .leftJoin('memberships', (join) =>
      join.onRef('memberships.user_id', '=', 'users.id').on('memberships.client_id', '=', clientId ?? 0),
    )
    .leftJoin('clients', 'clients.id', 'memberships.client_id')
    .select([
      'users.verified_at',
      'users.is_staff',
      'users.staff_roles',
      'users.is_beta_tester',
      'users.two_factor_provider',
    ])
    .select([
      'users.two_factor_waived',
      'memberships.is_owner',
      'clients.overdue_halt',
      'clients.requires_two_factor',
    ])
    .select([teamsOfMember.as('teams'), betaIsOff.as('beta_is_off')])
    .where('users.id', '=', userId)
    .where('users.status', '=', 'active')
    .executeTakeFirst()
  if (!row || (clientId !== null && row.is_owner === null)) return null

  const verified = row.verified_at !== null
  const mustHaveTwoFactor = row.requires_two_factor === true || (row.is_staff && !row.two_factor_waived)
  const needsTwoFactor = mustHaveTwoFactor && row.two_factor_provider === null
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
    hasBeta: row.is_beta_tester || !row.beta_is_off,
    permissions: combineTeams(grants),
    grants,
  }
}

import { asSystem, type Work } from '#platform/work.ts'
import type { User } from '../contract.ts'
import type { Standing } from './standing.ts'

export async function describeUser(work: Work, actor: Standing): Promise<User> {
  return asSystem(work, async ({ db }) => {
    const user = await db
      .selectFrom('users')
      .select(['id', 'first_name', 'last_name', 'email', 'is_beta_tester', 'default_client_id'])
      .select(['cell', 'country_code', 'two_factor_provider', 'language', 'time_zone'])
      .where('id', '=', actor.userId)
      .executeTakeFirstOrThrow()
    const clients = await db
      .selectFrom('memberships')
      .innerJoin('clients', 'clients.id', 'memberships.client_id')
      .select(['clients.id', 'clients.name', 'clients.affiliate_level'])
      .where('memberships.user_id', '=', actor.userId)
      .orderBy('clients.name')
      .execute()
    const endsAt = actor.impersonationEndsAt
    const impersonated =
      endsAt &&
      (await db
        .selectFrom('clients')
        .select(['id', 'name', 'affiliate_level'])
        .where('id', '=', actor.clientId)
        .executeTakeFirst())
    const client = impersonated ?? clients.find(({ id }) => id === actor.clientId) ?? null
    return {
      ...user,
      impersonation: endsAt
        ? {
            ends_at: endsAt.toISOString(),
            seconds_left: Math.floor((endsAt.getTime() - work.now.getTime()) / 1000),
          }
        : null,
      status: 'active',
      needs_two_factor: actor.needsTwoFactor ?? false,
      has_beta_features: actor.hasBeta ?? false,
      verified: actor.verified,
      is_admin: actor.isStaff,
      staff_roles: actor.isStaff ? [...(actor.staffRoles ?? [])] : [],
      is_owner: actor.isOwner,
      overdue_halt: actor.overdueHalt,
      permissions: actor.permissions,
      client,
      is_partner: client !== null && client.affiliate_level !== null,
      loginable_clients: clients,
      default_client: clients.find(({ id }) => id === user.default_client_id) ?? null,
    }
  })
}

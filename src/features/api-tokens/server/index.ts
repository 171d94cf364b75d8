import { sql, type Selectable } from 'kysely'
import { recheckStreams, warnUser } from '#features/accounts/server/index.ts'
import { staffRemoved } from '#features/staff-members/server/index.ts'
import { requireRightOver } from '#features/teams/server/index.ts'
import { paginate } from '#platform/db/paginate.ts'
import type { Tables } from '#platform/db/tables.ts'
import type { ServerFeature } from '#platform/feature.ts'
import { requireGoodStanding } from '#platform/http/authorize.ts'
import { route, type Actor, type Call } from '#platform/http/route.ts'
import { hashToken, randomToken } from '#platform/secrets.ts'
import { allows, can, staffOnly, type Access } from '#shared/access.ts'
import type { Page } from '#shared/api/endpoint.ts'
import { conflict, invalid, notFound } from '#shared/api/errors.ts'
import { defineMessages } from '#shared/messages.ts'
import { beyond } from '#shared/permissions.ts'
import {
  addApiToken,
  addStaffToken,
  listStaffTokens,
  revokeStaffToken,
  listApiTokens,
  renameApiToken,
  revokeApiToken,
  tokensPerMember,
  type ApiToken,
} from '../contract.ts'
import { tokenPrefix } from './authenticate.ts'

export { authenticate } from './authenticate.ts'

const t = defineMessages('api-tokens-mail', {
  en: { added: 'An API token was created', addedText: 'You created the API token "{{name}}".' },
})

const userName =
  sql<string>`(select first_name || ' ' || last_name from users where id = api_tokens.user_id)`.as(
    'user_name',
  )

function present(row: Selectable<Tables['api_tokens']> & { user_name: string }, now: Date): ApiToken {
  return {
    ...row,
    created_at: row.created_at.toISOString(),
    expires_at: row.expires_at?.toISOString() ?? null,
    is_expired: row.expires_at !== null && row.expires_at <= now,
    last_used_at: row.last_used_at?.toISOString() ?? null,
  }
}

async function createToken({
  work,
  actor,
  body,
  note,
}: Pick<Call<typeof addApiToken>, 'work' | 'body' | 'note'> & { actor: Actor }): Promise<
  ApiToken & { token: string }
> {
  requireGoodStanding(actor)
  const end =
    body.expires_at ?? (body.expires_in_days && work.now.getTime() + body.expires_in_days * 86_400_000)
  const expires_at = end ? new Date(end) : null
  if (expires_at && expires_at <= work.now) throw invalid({ expires_at: 'Choose a time in the future' })
  const excess = beyond(body.permissions ?? {}, actor.permissions)
  if (excess.length > 0) throw invalid({ permissions: `This is more than you hold on: ${excess.join(', ')}` })
  const member = { client_id: actor.clientId, user_id: actor.userId }
  const own = await work.db
    .selectFrom('api_tokens')
    .select('id')
    .where('user_id', '=', actor.userId)
    .where('client_id', 'is not distinct from', actor.clientId)
    .execute()
  if (own.length >= tokensPerMember) {
    throw conflict('too_many_tokens', `A member can have ${tokensPerMember} API tokens. Revoke one first.`)
  }

  const { name } = body
  const token = tokenPrefix + randomToken()
  const row = await work.db
    .insertInto('api_tokens')
    .values({
      ...member,
      name,
      token_hash: hashToken(token),
      last_characters: token.slice(-4),
      permissions: body.permissions ? JSON.stringify(body.permissions) : null,
      created_at: work.now,
      expires_at,
    })
    .returningAll()
    .returning(userName)
    .executeTakeFirstOrThrow()
  note({ name })
  await warnUser(work, actor.userId, t('added'), t('addedText', { name }))
  return { ...present(row, work.now), token }
}

/** `seesAll` is what it takes to see other users' tokens. */
function listTokens(
  { work, actor, query }: Call<typeof listStaffTokens>,
  clientId: number | null,
  seesAll: Access,
): Promise<Page<ApiToken>> {
  const select = work.db
    .selectFrom('api_tokens')
    .selectAll()
    .select(userName)
    .where('client_id', clientId === null ? 'is' : '=', clientId)
    .$if(!allows(seesAll, actor), (all) => all.where('user_id', '=', actor.userId))
  const fields = { id: 'id', name: 'name', created_at: 'created_at', last_used_at: 'last_used_at' }
  const order = { sortBy: 'created_at', sortOrder: 'DESC' } as const
  return paginate(select, query, { fields, ...order }, (row) => present(row, work.now))
}

export const apiTokens: ServerFeature = {
  reactions: [
    staffRemoved.on(async ({ db }, { userId }) => {
      await db.deleteFrom('api_tokens').where('user_id', '=', userId).where('client_id', 'is', null).execute()
    }),
  ],
  routes: [
    route(addApiToken, createToken),
    route(listApiTokens, (call) => listTokens(call, call.actor.clientId, can('read', 'users'))),
    route(addStaffToken, (call) => createToken({ ...call, actor: { ...call.actor, clientId: null } })),
    route(listStaffTokens, (call) => listTokens(call, null, staffOnly)),
    route(revokeStaffToken, async ({ work, actor, params, note }) => {
      const row = await work.db
        .deleteFrom('api_tokens')
        .where('id', '=', params.id)
        .where('client_id', 'is', null)
        .$if(!allows(staffOnly, actor), (all) => all.where('user_id', '=', actor.userId))
        .returning(['name', 'user_id'])
        .executeTakeFirstOrThrow(() => notFound('token'))
      note(row)
      return null
    }),
    route(renameApiToken, async ({ work, actor, params, body, note }) => {
      const row = await work.db
        .updateTable('api_tokens')
        .set(body)
        .where('id', '=', params.id)
        .returningAll()
        .returning(userName)
        .executeTakeFirstOrThrow(() => notFound('token'))
      if (row.user_id !== actor.userId) await requireRightOver(work, actor, row.user_id, 'write')
      note(body)
      return present(row, work.now)
    }),
    route(revokeApiToken, async ({ work, actor, params, note }) => {
      const row = await work.db
        .deleteFrom('api_tokens')
        .where('id', '=', params.id)
        .returning(['name', 'user_id'])
        .executeTakeFirstOrThrow(() => notFound('token'))
      if (row.user_id !== actor.userId) await requireRightOver(work, actor, row.user_id, 'delete')
      note(row)
      await recheckStreams(work, actor.clientId)
      return null
    }),
  ],
}

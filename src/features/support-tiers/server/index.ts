import { sql } from 'kysely'
import { paginate } from '#platform/db/paginate.ts'
import type { ServerFeature } from '#platform/feature.ts'
import { route } from '#platform/http/route.ts'
import { publish } from '#platform/live.ts'
import type { Work } from '#platform/work.ts'
import type { Parsed } from '#shared/api/endpoint.ts'
import { conflict, invalid, notFound } from '#shared/api/errors.ts'
import * as calls from '../contract.ts'

const mostTiers = 50

const present = (row: Omit<calls.Tier, 'chat_support'>): calls.Tier => ({
  ...row,
  chat_support: row.chat_url !== null,
})

async function allTiers({ db }: Work): Promise<calls.Tier[]> {
  return (await db.selectFrom('support_tiers').selectAll().orderBy('id').execute()).map(present)
}

/** One change at a time, so that one tier stays the default. */
async function lockTiers(work: Work): Promise<calls.Tier[]> {
  await sql`select pg_advisory_xact_lock(hashtext('support tiers'))`.execute(work.db)
  return allTiers(work)
}

async function saveTier(
  work: Work,
  tier: Parsed<typeof calls.addTier, 'body'>,
  id?: number,
): Promise<calls.Tier> {
  const tiers = await lockTiers(work)
  const before = tiers.find((each) => each.id === id)
  if (id && !before) throw notFound('tier')
  if (!id && tiers.length >= mostTiers) throw conflict('too_many_tiers', `There can be ${mostTiers} tiers.`)
  if (before?.is_default && !tier.is_default)
    throw invalid({ is_default: 'Make another tier the default instead' })
  if (tier.is_default) await work.db.updateTable('support_tiers').set({ is_default: false }).execute()
  const saving = id
    ? work.db.updateTable('support_tiers').set(tier).where('id', '=', id).returningAll()
    : work.db.insertInto('support_tiers').values(tier).returningAll()
  return present(await saving.executeTakeFirstOrThrow())
}

const ownerEmail = sql<string | null>`(select min(email) from memberships join users on users.id = user_id
  where client_id = clients.id and is_owner)`

export const supportTiers: ServerFeature = {
  routes: [
    route(calls.listTiers, ({ work }) => allTiers(work)),
    route(calls.addTier, ({ work, body }) => saveTier(work, body)),
    route(calls.changeTier, ({ work, body, params }) => saveTier(work, body, params.id)),
    route(calls.deleteTier, async ({ work, params: { id } }) => {
      const tier = (await lockTiers(work)).find((each) => each.id === id)
      if (!tier) throw notFound('tier')
      if (tier.is_default) throw conflict('default_tier', 'Make another tier the default first.')
      await work.db
        .updateTable('clients')
        .set({ support_tier_id: null })
        .where('support_tier_id', '=', id)
        .execute()
      await work.db.deleteFrom('support_tiers').where('id', '=', id).execute()
      return tier
    }),
    route(calls.listTierAccounts, ({ work, query }) =>
      paginate(
        work.db.selectFrom('clients').select(['id', 'name', 'support_tier_id', ownerEmail.as('email')]),
        query,
        {
          fields: { id: 'id', name: 'name', text: sql`concat_ws(' ', name, ${ownerEmail})` },
          sortBy: 'name',
          sortOrder: 'ASC',
        },
        (row) => row,
      ),
    ),
    route(calls.assignTier, async ({ work, params: { id }, body, note, attribute }) => {
      const tiers = await lockTiers(work)
      if (body.support_tier_id !== null && !tiers.some((tier) => tier.id === body.support_tier_id))
        throw invalid({ support_tier_id: 'There is no such tier' })
      await work.db
        .updateTable('clients')
        .set(body)
        .where('id', '=', id)
        .returning('id')
        .executeTakeFirstOrThrow(() => notFound('account'))
      await publish(work, id, null, { topic: 'changed', feature: 'home' })
      attribute({ clientId: id })
      note(body)
      return null
    }),
  ],
}

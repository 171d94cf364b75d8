import { sql, type Selectable } from 'kysely'
import type { Tables } from '#platform/db/tables.ts'
import { route, type Route } from '#platform/http/route.ts'
import type { Work } from '#platform/work.ts'
import type { Parsed } from '#shared/api/endpoint.ts'
import { conflict, invalid, notFound } from '#shared/api/errors.ts'
import { addLevel, changeLevel, deleteLevel, listLevels, type Level } from '../contract.ts'

const mostLevels = 50

export async function allLevels({ db }: Work): Promise<Level[]> {
  return (await db.selectFrom('partner_levels').selectAll().orderBy('id').execute()).map(present)
}

function present(row: Selectable<Tables['partner_levels']>): Level {
  return { ...row, one_time_percent: row.one_time_rate / 100, recurring_percent: row.recurring_rate / 100 }
}

/** One change at a time, so that names stay unique and one level stays the default. */
export async function lockLevels(work: Work): Promise<Level[]> {
  await sql`select pg_advisory_xact_lock(hashtext('partner levels'))`.execute(work.db)
  return allLevels(work)
}

async function saveLevel(work: Work, body: Parsed<typeof addLevel, 'body'>, id?: number): Promise<Level> {
  const levels = await lockLevels(work)
  const before = levels.find((level) => level.id === id)
  if (id && !before) throw notFound('level')
  if (!id && levels.length >= mostLevels)
    throw conflict('too_many_levels', `There can be ${mostLevels} levels.`)
  if (levels.some((level) => level !== before && level.name.toLowerCase() === body.name.toLowerCase()))
    throw invalid({ name: 'Another level has this name' })
  if (before?.is_default && !body.is_default)
    throw invalid({ is_default: 'Make another level the default instead' })
  if (body.is_default) await work.db.updateTable('partner_levels').set({ is_default: false }).execute()
  const { one_time_percent, recurring_percent, ...rest } = body
  const row = {
    ...rest,
    one_time_rate: Math.round(one_time_percent * 100),
    recurring_rate: Math.round(recurring_percent * 100),
  }
  const saving = id
    ? work.db.updateTable('partner_levels').set(row).where('id', '=', id).returningAll()
    : work.db.insertInto('partner_levels').values(row).returningAll()
  return present(await saving.executeTakeFirstOrThrow())
}

export const levelRoutes: Route[] = [
  route(listLevels, ({ work }) => allLevels(work)),
  route(addLevel, ({ work, body, note }) => {
    note(body)
    return saveLevel(work, body)
  }),
  route(changeLevel, ({ work, body, params, note }) => {
    note(body)
    return saveLevel(work, body, params.id)
  }),
  route(deleteLevel, async ({ work, params }) => {
    const level = (await lockLevels(work)).find(({ id }) => id === params.id)
    if (!level) throw notFound('level')
    if (level.is_default) throw conflict('default_level', 'Make another level the default first.')
    if (
      await work.db
        .selectFrom('clients')
        .select('id')
        .where('affiliate_level', '=', level.name)
        .limit(1)
        .executeTakeFirst()
    )
      throw conflict('level_in_use', 'Move its partners to another level first.')
    await work.db.deleteFrom('partner_levels').where('id', '=', level.id).execute()
    return level
  }),
]

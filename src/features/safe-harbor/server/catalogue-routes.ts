import { route, type Route } from '#platform/http/route.ts'
import type { Work } from '#platform/work.ts'
import { invalid, notFound } from '#shared/api/errors.ts'
import { bareDiff, readPatch, UnusablePatch } from '#shared/patch-file.ts'
import { mostTextBytes } from '#shared/safe-harbor.ts'
import * as api from '../contract.ts'
import { detectEverywhere } from './rounds.ts'

const shown = ['id', 'name', 'description', 'severity', 'files', 'is_withdrawn'] as const

function filesOf(diff: string): string[] {
  if (Buffer.byteLength(JSON.stringify(diff)) > mostTextBytes)
    throw invalid({ diff: 'A patch can be at most 1 MB' })
  if (diff.includes('\0') || diff.includes('\uFFFD')) throw invalid({ diff: 'Save the patch as UTF-8 text' })
  try {
    return readPatch(diff).map(({ path }) => path)
  } catch (error) {
    throw error instanceof UnusablePatch ? invalid({ diff: error.message }) : error
  }
}

async function requireFreeName({ db }: Work, name: string, ownId = 0): Promise<void> {
  const other = db
    .selectFrom('magento_patches')
    .select('id')
    .where('name', '=', name)
    .where('id', '<>', ownId)
  if (await other.executeTakeFirst()) throw invalid({ name: 'Another patch has this name' })
}

export const catalogueRoutes: Route[] = [
  route(api.listCatalogue, ({ work }) =>
    work.db.selectFrom('magento_patches').select(shown).orderBy('id', 'desc').execute(),
  ),
  route(api.addCataloguePatch, async ({ work, body, note }) => {
    await requireFreeName(work, body.name)
    const diff = bareDiff(body.diff)
    const added = await work.db
      .insertInto('magento_patches')
      .values({ ...body, diff, files: filesOf(diff), created_at: work.now })
      .returning(shown)
      .executeTakeFirstOrThrow()
    await detectEverywhere(work)
    note({ name: body.name })
    return added
  }),
  route(api.changeCataloguePatch, async ({ work, params, body, note }) => {
    await requireFreeName(work, body.name, params.id)
    const changed = await work.db
      .updateTable('magento_patches')
      .set(body)
      .where('id', '=', params.id)
      .returning(shown)
      .executeTakeFirst()
    if (!changed) throw notFound('patch')
    note(body)
    return changed
  }),
]

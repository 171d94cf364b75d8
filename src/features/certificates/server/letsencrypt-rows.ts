import type { Selectable } from 'kysely'
import type { SiteRow } from '#features/sites/server/index.ts'
import type { Tables } from '#platform/db/tables.ts'
import { publish } from '#platform/live.ts'
import type { Work } from '#platform/work.ts'

export type LetsEncryptRow = Selectable<Tables['site_letsencrypt']>

export function loadLetsEncrypt({ db }: Work, siteId: number): Promise<LetsEncryptRow | undefined> {
  return db.selectFrom('site_letsencrypt').selectAll().where('site_id', '=', siteId).executeTakeFirst()
}

/** Forgets earlier failures, unless `changes` counts one. */
export async function saveLetsEncrypt(
  work: Work,
  site: SiteRow,
  changes: Partial<LetsEncryptRow> & { enabled: boolean },
): Promise<void> {
  const values = { failures: 0, next_try_at: null, error: null, ...changes }
  await work.db
    .insertInto('site_letsencrypt')
    .values({ ...values, site_id: site.id, client_id: site.client_id })
    .onConflict((existing) => existing.column('site_id').doUpdateSet(values))
    .execute()
  await publish(work, site.client_id, 'services', { topic: 'changed', feature: 'certificates' })
}

import { sql } from 'kysely'
import type { Work } from '#platform/work.ts'

export async function withdrawShare({ db }: Work, id: number | null): Promise<void> {
  if (id !== null) await db.deleteFrom('datashares').where('id', '=', id).execute()
}

/** Deletes a site's shares of a password that no longer opens anything. */
export async function withdrawSecrets(
  work: Work,
  siteId: number,
  type: string,
  username?: string,
): Promise<void> {
  await work.db
    .deleteFrom('datashares')
    .where('site_id', '=', siteId)
    .where('type', '=', type)
    .$if(username !== undefined, (query) => query.where(sql`details ->> 'username'`, '=', username))
    .execute()
}

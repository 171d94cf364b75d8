import type { Db } from '#platform/db/tables.ts'
import type { Demo } from './open-demo.ts'

/** Something that happened in the demo's past year. They are played in order of time. */
export interface Happening {
  daysAgo: number
  play(demo: Demo): Promise<void>
}

/** The owner's first site, to which most of the story happens. */
export function agencySite(db: Db): Promise<{ id: number }> {
  return db
    .selectFrom('sites')
    .select('id')
    .where('nickname', '=', 'Demo Agency')
    .orderBy('id')
    .executeTakeFirstOrThrow()
}

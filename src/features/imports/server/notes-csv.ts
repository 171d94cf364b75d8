import { asText, csv } from '#platform/csv.ts'
import type { Transact } from '#platform/work.ts'

const columns = ['kind', 'item', 'outcome', 'reason'] as const
const rowsPerQuery = 2000

export async function* notesCsv(transact: Transact, runId: number): AsyncIterable<string> {
  yield csv([[...columns]], true)
  for (let after: number | undefined = 0; after !== undefined;) {
    const last: number = after
    const notes = await transact(({ db }) =>
      db
        .selectFrom('import_notes')
        .selectAll()
        .where('run_id', '=', runId)
        .where('id', '>', last)
        .orderBy('id')
        .limit(rowsPerQuery)
        .execute(),
    )
    yield csv(notes.map((note) => columns.map((column) => asText(note[column]))))
    after = notes[rowsPerQuery - 1]?.id
  }
}

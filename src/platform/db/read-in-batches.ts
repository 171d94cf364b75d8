import { sql, type RawBuilder } from 'kysely'
import type { Db } from './tables.ts'

const batchRows = 500

/** A query's rows, however many, in flat memory. One at a time in a transaction. */
export async function* readInBatches<Row>(transaction: Db, query: RawBuilder<Row>): AsyncIterable<Row[]> {
  await sql`declare batches no scroll cursor for ${query}`.execute(transaction)
  for (;;) {
    const { rows } = await sql<Row>`fetch ${sql.lit(batchRows)} from batches`.execute(transaction)
    if (rows.length === 0) break
    yield rows
  }
  await sql`close batches`.execute(transaction)
}

import { sql } from 'kysely'
import { asSystem, type Work } from '#platform/work.ts'

/** Whether an invoice's orders wait for a fraud review. Until it ends they are neither charged nor delivered. */
export function isHeld(work: Work, invoiceId: number): Promise<boolean> {
  return asSystem(work, async ({ db }) => {
    const held =
      await sql`select from order_reviews where invoice_id = ${invoiceId} and status = 'pending'`.execute(db)
    return held.rows.length > 0
  })
}

import { sql, type RawBuilder } from 'kysely'
import { dateOf } from '#shared/calendar.ts'

/**
 * For the row of `commissions` in a query that sees every account. What a disputed invoice earned is held past its
 * day, with its reversals. A reversal of what was paid out never waits.
 */
export function isHeld(now: Date): RawBuilder<boolean> {
  return sql`(available_date > ${dateOf(now)} or invoice_id in (
    select invoice_id from disputes join payments on payments.id = payment_id join commissions earned using (invoice_id)
    where disputes.status = 'open' and earned.amount > 0 and earned.payout_id is null))`
}

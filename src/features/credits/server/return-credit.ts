import { sql } from 'kysely'
import type { Work } from '#platform/work.ts'
import { addDays, dateOf, type CalendarDate } from '#shared/calendar.ts'
import { sum } from '#shared/money.ts'
import { grantCredit } from './credits.ts'

/** Credit that has run out since it was spent comes back for this long. */
const graceDays = 30

/** Gives a part of an invoice back as credit. What expiring credit paid comes back first, and still expires. */
export async function returnCredit(
  work: Work,
  { id: invoiceId, client_id: clientId }: { id: number; client_id: number },
  total: number,
  description: string,
): Promise<void> {
  if (total === 0) return
  // Positive where the invoice took from such a credit, and negative where it gave one.
  const { rows } = await sql<{ last_day: CalendarDate; amount: number }>`
    select last_day, line.amount from ledger_lines line
    join ledger_entries entry on entry.id = entry_id
    join credits on credits.client_id = ${clientId} and credits.id::text = split_part(entry.key, ':', 2)
    where line.invoice_id = ${invoiceId} and account = 'customer_credit' and last_day is not null
    order by last_day`.execute(work.db)
  const today = dateOf(work.now)
  const grant = { clientId, description, invoiceId, from: 'refunds_payable' } as const
  let returned = -sum(rows.map((row) => Math.min(row.amount, 0)))
  let left = total
  for (const { last_day, amount: spent } of rows.filter((row) => row.amount > 0)) {
    const amount = Math.min(left, Math.max(spent - returned, 0))
    returned = Math.max(returned - spent, 0)
    const lastDay = last_day < today ? addDays(today, graceDays) : last_day
    if (amount > 0) await grantCredit(work, { ...grant, amount, lastDay })
    left -= amount
  }
  if (left > 0) await grantCredit(work, { ...grant, amount: left })
}

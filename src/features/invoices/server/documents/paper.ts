import type { Selectable } from 'kysely'
import type { Tables } from '#platform/db/tables.ts'
import type { Work } from '#platform/work.ts'
import { notFound } from '#shared/api/errors.ts'
import { allocate } from '#shared/money.ts'
import { amountDue } from '../amount-due.ts'

type Line = Pick<
  Selectable<Tables['invoice_lines']>,
  'description' | 'quantity' | 'price' | 'total' | 'period_start' | 'period_end'
>

/** An invoice or a credit note as it was issued. Nothing in it comes from today's settings. */
export interface Paper extends Selectable<Tables['invoices']> {
  lines: Line[]
  due: number
  /** Set for a credit note: the number of its invoice. */
  corrects?: string
}

export async function invoicePaper({ db }: Work, id: number): Promise<Paper> {
  const invoice = await db
    .selectFrom('invoices')
    .selectAll()
    .select(amountDue.as('due'))
    .where('id', '=', id)
    .executeTakeFirstOrThrow(() => notFound('document'))
  const lines = await db
    .selectFrom('invoice_lines')
    .selectAll()
    .where('invoice_id', '=', id)
    .orderBy('id')
    .execute()
  return { ...invoice, lines }
}

export async function creditNotePaper(work: Work, id: number): Promise<Paper> {
  const note = await work.db
    .selectFrom('credit_notes')
    .selectAll()
    .where('id', '=', id)
    .executeTakeFirstOrThrow(() => notFound('document'))
  const invoice = await invoicePaper(work, note.invoice_id)
  const { full_id, subtotal, tax, total } = note
  const price = invoice.prices_include_tax ? total : subtotal
  const parts = allocate(
    tax,
    invoice.taxes.map(({ amount }) => amount),
  )
  return {
    ...invoice,
    full_id,
    subtotal,
    tax,
    total,
    due: 0,
    invoice_date: note.issue_date,
    corrects: invoice.full_id,
    taxes: invoice.taxes.map((rate, index) => ({ ...rate, amount: parts[index] ?? 0 })),
    lines: [
      { description: note.reason, quantity: 1, price, total: price, period_start: null, period_end: null },
    ],
  }
}

export function buyerName({ bill_to }: Paper): string {
  return bill_to.company || `${bill_to.first_name} ${bill_to.last_name}`
}

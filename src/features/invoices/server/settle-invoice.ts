import { sql, type Selectable } from 'kysely'
import { refuseWhileMovingIn } from '#features/ledger/server/index.ts'
import * as z from 'zod'
import { spendCredit } from '#features/credits/server/index.ts'
import { audit } from '#platform/audit.ts'
import type { Tables } from '#platform/db/tables.ts'
import { defineEvent } from '#platform/events.ts'
import { publish } from '#platform/live.ts'
import { asSystem, type Work } from '#platform/work.ts'
import { notFound } from '#shared/api/errors.ts'
import { dateOf } from '#shared/calendar.ts'
import { amountDue } from './amount-due.ts'

export type LockedInvoice = Omit<Selectable<Tables['invoices']>, 'seller' | 'bill_to' | 'taxes'> & {
  due: number
}

// Reactions to these see every account's rows, whoever made the call.
const aboutInvoice = z.object({ invoiceId: z.int(), clientId: z.int() })
export const invoiceIssued = defineEvent('invoices.issued', aboutInvoice)
export const invoicePaid = defineEvent('invoices.paid', aboutInvoice)
export const invoiceVoided = defineEvent('invoices.voided', aboutInvoice)
/** Its payment was taken back, so it is owed again. */
export const invoiceReopened = defineEvent('invoices.reopened', aboutInvoice)

const events = { paid: invoicePaid, void: invoiceVoided, open: invoiceReopened, refunded: undefined }

/** Locks the invoice's account, as `lockAccount` does. */
export async function lockInvoice(work: Work, id: number): Promise<LockedInvoice> {
  const { rows } = await sql<{ is_moving_in: boolean }>`select is_moving_in from clients
    where id = (select client_id from invoices where id = ${id}) for no key update`.execute(work.db)
  refuseWhileMovingIn(rows[0])
  // A second statement, to see the ledger as the lock's last holder left it.
  const invoice = await work.db
    .selectFrom('invoices')
    .where('id', '=', id)
    .selectAll()
    .select(amountDue.as('due'))
    .executeTakeFirst()
  if (!invoice) throw notFound('invoice')
  return invoice
}

export async function setInvoiceStatus(
  work: Work,
  invoice: LockedInvoice,
  status: LockedInvoice['status'],
): Promise<LockedInvoice> {
  const { id, client_id: clientId } = invoice
  const paid_date = status === 'open' || status === 'void' ? null : (invoice.paid_date ?? dateOf(work.now))
  await work.db.updateTable('invoices').set({ status, paid_date }).where('id', '=', id).execute()
  await audit(work, clientId, `invoices.${status}`, { id })
  await publish(work, clientId, 'invoices', { topic: 'changed', feature: 'invoices' })
  await asSystem(work, async (system) => events[status]?.emit(system, { invoiceId: id, clientId }))
  return { ...invoice, status, paid_date }
}

/** Books nothing: `paid` is what the caller has just entered in the ledger. Marks the invoice if that clears it. */
export async function settleInvoice(work: Work, before: LockedInvoice, paid: number): Promise<LockedInvoice> {
  const invoice = { ...before, due: before.due - paid }
  return invoice.status === 'open' && invoice.due <= 0 ? setInvoiceStatus(work, invoice, 'paid') : invoice
}

/** Pays what the account's credit can of an open invoice. One with nothing to pay becomes paid. */
export async function payFromCredit(work: Work, invoice: LockedInvoice): Promise<LockedInvoice> {
  return invoice.status === 'open' ? settleInvoice(work, invoice, await spendCredit(work, invoice)) : invoice
}

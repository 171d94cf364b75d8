import { invoiceScreenPath } from '#features/invoices/contract.ts'
import { lockInvoice, payFromCredit } from '#features/invoices/server/index.ts'
import { notifyClient } from '#features/notifications/server/index.ts'
import { isBeingPaid } from '#features/payments/server/index.ts'
import { suspendService } from '#features/services/server/index.ts'
import { audit } from '#platform/audit.ts'
import type { Work } from '#platform/work.ts'
import { addDays, dateOf, daysBetween, formatCalendarDate, type CalendarDate } from '#shared/calendar.ts'
import { prose } from '#shared/language.ts'
import type { Values } from '#shared/messages.ts'
import { formatMinor } from '#shared/money.ts'
import { t } from './messages.ts'
import { readPolicy } from './policy.ts'
import { updateHalt } from './standing.ts'

/** Answers whether any of them was running. */
async function suspendServicesOf(work: Work, invoiceId: number): Promise<boolean> {
  const lines = await work.db
    .selectFrom('invoice_lines')
    .select('service_id')
    .distinct()
    .where('invoice_id', '=', invoiceId)
    .execute()
  let any = false
  for (const { service_id } of lines)
    if (service_id && (await suspendService(work, service_id, 'overdue'))) any = true
  return any
}

/**
 * Takes the steps that have fallen due for an unpaid invoice, with one mail at most, and sets the next dates.
 * `charge` is the try that has just failed, if there was one.
 */
export async function reviewInvoice(
  work: Work,
  invoiceId: number,
  charge?: { date: CalendarDate; reason: string },
): Promise<void> {
  const today = dateOf(work.now)
  const locked = await lockInvoice(work, invoiceId)
  const update = work.db.updateTable('collections').where('invoice_id', '=', invoiceId)
  if (await isBeingPaid(work, invoiceId)) {
    await update.set({ review_date: addDays(today, 1), charge_date: addDays(today, 1) }).execute()
    return
  }
  const invoice = await payFromCredit(work, locked)
  const row = await work.db
    .selectFrom('collections')
    .selectAll()
    .where('invoice_id', '=', invoiceId)
    .executeTakeFirst()
  if (!row) return

  const policy = await readPolicy(work)
  const { client_id: clientId, due_date, reviewed_on } = row
  const day = daysBetween(due_date, today)
  const next = (days: number[]): CalendarDate | null => {
    const later = days.filter((one) => one > day)
    return later.length > 0 ? addDays(due_date, Math.min(...later)) : null
  }
  const [halts, suspends] = [row.halts || day >= policy.halt_days, row.suspends || day >= policy.suspend_days]
  await update
    .set({
      halts,
      suspends,
      reviewed_on: today,
      review_date: next([...policy.reminder_days, policy.halt_days, policy.suspend_days]),
      charge_date: charge?.date === row.charge_date ? next(policy.retry_days) : row.charge_date,
    })
    .execute()
  if (halts) await updateHalt(work, clientId)

  const isReminderDue = policy.reminder_days.some(
    (one) => one <= day && addDays(due_date, one) > (reviewed_on ?? ''),
  )
  const letters = {
    suspended: suspends && !row.suspends && (await suspendServicesOf(work, invoiceId)),
    halted: halts && !row.halts,
    failed: !reviewed_on && charge !== undefined,
    issued: !reviewed_on,
    reminder: isReminderDue,
  }
  const letter = (['suspended', 'halted', 'failed', 'issued', 'reminder'] as const).find(
    (kind) => letters[kind],
  )
  if (!letter) return
  const about = (): Values => ({
    invoice: invoice.full_id,
    description: invoice.description,
    amount: formatMinor(invoice.due, invoice.currency),
    due: formatCalendarDate(due_date),
    suspension: formatCalendarDate(addDays(due_date, policy.suspend_days)),
    reason: prose(charge?.reason ?? ''),
  })
  await audit(work, clientId, 'collection.notified', { invoice_id: invoiceId, letter })
  await notifyClient(work, { clientId, brandId: invoice.brand_id, about: 'invoices' }, ({ link }) => ({
    subject: t(`${letter}Subject`, about()),
    text: t(`${letter}Text`, { ...about(), link: link(invoiceScreenPath(invoiceId)) }),
  }))
}

import { sum } from '#shared/money.ts'
import { minor } from './batch.ts'
import { t } from './messages.ts'
import type { Row } from './source-tables.ts'

export const openStatuses = ['Unpaid', 'Overdue', 'Collections', 'Payment Pending']
const closedStatuses = ['Paid', 'Cancelled', 'Refunded']

/** WHMCS's `total` is what was left after account credit. */
export function grossOf({ total, credit }: Row<'invoices'>, currency: string): number {
  return minor(total + credit, currency)
}

export function taxOf({ tax, tax2 }: Row<'invoices'>, currency: string): number {
  return minor(tax, currency) + minor(tax2, currency)
}

export function whyNoInvoice(invoice: Row<'invoices'>, items: readonly Row<'items'>[]): string | undefined {
  if (invoice.status === 'Draft') return t('draft')
  if (![...openStatuses, ...closedStatuses].includes(invoice.status))
    return t('badStatus', { status: invoice.status })
  if (invoice.total + invoice.credit < 0) return t('negativeInvoice')
  // Neither is a sale. As invoices they would count revenue, and debts, twice.
  if (items.length > 0 && items.every(({ type }) => type === 'Invoice')) return t('massPayment')
  if (items.length > 0 && invoice.tax === 0 && items.every(({ type }) => type === 'AddFunds'))
    return t('topUp')
  return undefined
}

/** How an invoice stands in WHMCS: what is owed on it, and how much of the sale was taken back. */
export function standingOf(
  invoice: Row<'invoices'>,
  transactions: readonly Row<'transactions'>[],
  currency: string,
): { due: number; credited: number } {
  const received = sum(transactions.map(({ amountin }) => minor(amountin, currency)))
  const returned = sum(transactions.map(({ amountout }) => minor(amountout, currency)))
  const [total, gross] = [minor(invoice.total, currency), grossOf(invoice, currency)]
  if (openStatuses.includes(invoice.status))
    return { due: Math.max(0, total - received + returned), credited: 0 }
  if (invoice.status !== 'Paid') return { due: 0, credited: gross }
  // Giving back what was paid twice takes nothing from the sale.
  return { due: 0, credited: Math.min(gross, Math.max(0, returned - Math.max(0, received - total))) }
}

import { creditableShares, lockInvoice } from '#features/invoices/server/index.ts'
import { refundInvoice } from '#features/payments/server/index.ts'
import type { Work } from '#platform/work.ts'
import type { DomainRow } from './domain-rows.ts'

/** Returns the domain's own part of an invoice, with its tax. */
export async function refundDomain(
  work: Work,
  row: DomainRow,
  invoiceId: number,
  reason: string,
): Promise<void> {
  await lockInvoice(work, invoiceId)
  const shares = await creditableShares(work, row.service_id, Number.MAX_SAFE_INTEGER)
  const total = shares.find((share) => share.invoiceId === invoiceId)?.total
  if (total) await refundInvoice(work, invoiceId, { total, reason, to: 'source', serviceId: row.service_id })
}

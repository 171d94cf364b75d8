import type { Entry, LedgerAccount } from '#features/ledger/server/index.ts'
import type { Work } from '#platform/work.ts'
import { insertRows, withIds } from './bulk.ts'

/** `key` is made unique here. `at` is when it happened in WHMCS. */
export interface PastEntry extends Entry {
  at: Date
}

const accounts: LedgerAccount[] = [
  'receivable',
  'revenue',
  'tax',
  'gateway',
  'bank',
  'customer_credit',
  'moved_in',
]

export async function postEntries(work: Work, given: readonly PastEntry[]): Promise<void> {
  const entries = await withIds(
    work,
    'ledger_entries',
    given.filter(({ amounts }) => Object.values(amounts).some(Boolean)),
  )
  await insertRows(
    work,
    'ledger_entries',
    entries.map(({ id, clientId, key, currency, at }) => ({
      id,
      client_id: clientId,
      key: `whmcs:${key}:${id}`,
      currency,
      created_at: at,
    })),
  )
  await insertRows(
    work,
    'ledger_lines',
    entries.flatMap(({ id, clientId, invoiceId = null, amounts }) =>
      accounts
        .map((account) => ({
          client_id: clientId,
          entry_id: id,
          invoice_id: invoiceId,
          account,
          amount: amounts[account] ?? 0,
        }))
        .filter(({ amount }) => amount !== 0),
    ),
  )
}

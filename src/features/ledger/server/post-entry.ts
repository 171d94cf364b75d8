import { sql } from 'kysely'
import type { Work } from '#platform/work.ts'

export type LedgerAccount =
  /** What customers owe on invoices. */
  | 'receivable'
  | 'revenue'
  | 'tax'
  /** Money that the gateway holds for the provider. */
  | 'gateway'
  /** Refunds that were decided and are not yet paid out. */
  | 'refunds_payable'
  /** Account credit that customers can spend. */
  | 'customer_credit'
  /** Credit that was given away. */
  | 'promotions'
  /** What referrals have cost. */
  | 'commissions'
  /** Commission that is earned and not yet paid out. */
  | 'commissions_payable'
  /** The PayPal balance that partners are paid from. */
  | 'payout_wallet'
  /** Transfers that reached the provider's bank. */
  | 'bank'
  /** Money that a gateway withholds until a dispute ends. */
  | 'disputed'
  /** The other side of the credit and the balances that an import brought. */
  | 'moved_in'

export interface Entry {
  clientId: number
  /** Names what happened, such as `payment:12`. The database refuses a second entry with it. */
  key: string
  currency: string
  invoiceId?: number
  /** Debits are positive and credits negative. The database refuses an entry that does not add up to 0. */
  amounts: Partial<Record<LedgerAccount, number>>
}

export async function postEntry(
  work: Work,
  { clientId, key, currency, invoiceId, amounts }: Entry,
): Promise<void> {
  await sql`
    with entry as (
      insert into ledger_entries (client_id, key, currency, created_at)
      values (${clientId}, ${key}, ${currency}, ${work.now}) returning id, client_id)
    insert into ledger_lines (client_id, entry_id, invoice_id, account, amount)
    select entry.client_id, entry.id, ${invoiceId ?? null}::integer, line.key, line.value::bigint
    from entry, jsonb_each_text(${JSON.stringify(amounts)}::jsonb) line
    where line.value::bigint <> 0`.execute(work.db)
}

/** Debits less credits on one of a client's accounts. */
export async function accountBalance(work: Work, clientId: number, account: LedgerAccount): Promise<number> {
  const { balance } = await work.db
    .selectFrom('ledger_lines')
    .select(sql<number>`coalesce(sum(amount), 0)`.as('balance'))
    .where('client_id', '=', clientId)
    .where('account', '=', account)
    .executeTakeFirstOrThrow()
  return balance
}

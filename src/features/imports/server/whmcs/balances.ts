import { sql } from 'kysely'
import { formatMinor } from '#shared/money.ts'
import { minor, type Batch } from './batch.ts'
import { insertRows } from './bulk.ts'
import { postEntries } from './ledger.ts'
import { t } from './messages.ts'

/** One credit for each balance. WHMCS's log of how it came about need not add up to it, and stays behind. */
export async function importCredit({ work, rows, accounts, tally, today, currencyOf }: Batch): Promise<void> {
  const balances = rows.clients.flatMap(({ id, credit }) => {
    const [account, currency] = [accounts.get(id), currencyOf(id)]
    if (account && !account.follows) return []
    const amount = minor(credit, currency)
    tally.add('credit', currency, 'source', amount)
    if (!account || amount < 0) tally.add('credit', currency, 'left_out', amount)
    if (account && amount < 0)
      tally.change('clients', id, t('negativeCredit', { amount: formatMinor(amount, currency) }))
    return account ? [{ client_id: account.id, currency, amount: Math.max(0, amount) }] : []
  })
  // An account that follows WHMCS has no credit but this one, and has spent none of it.
  const ofThese = (some: typeof balances): number[] => some.map(({ client_id }) => client_id)
  const { rows: stored } = await sql<{ client_id: number; remaining: number }>`
    select client_id, remaining from credits where client_id = any(${ofThese(balances)}::integer[])`.execute(
    work.db,
  )
  const had = new Map(stored.map(({ client_id, remaining }) => [client_id, remaining]))
  const changed = balances.filter(({ client_id, amount }) => amount !== (had.get(client_id) ?? 0))
  await sql`delete from credits where client_id = any(${ofThese(changed)}::integer[])`.execute(work.db)
  await insertRows(
    work,
    'credits',
    changed
      .filter(({ amount }) => amount > 0)
      .map((balance) => ({
        ...balance,
        remaining: balance.amount,
        description: t('credit'),
        status: 'available' as const,
        credit_date: today,
      })),
  )
  await postEntries(
    work,
    changed.map(({ client_id, currency, amount }) => {
      const more = amount - (had.get(client_id) ?? 0)
      return {
        key: 'credit',
        clientId: client_id,
        currency,
        at: work.now,
        amounts: { customer_credit: -more, moved_in: more },
      }
    }),
  )
}

/** Reads the accounts' balances back from the ledger. */
export async function tallyBalances({ work, accounts, tally }: Batch): Promise<void> {
  const ids = [...accounts.values()].filter(({ follows }) => follows).map(({ id }) => id)
  const { rows } = await sql<{ currency: string; account: string; balance: number }>`
    select currency, account, sum(amount)::bigint as balance from ledger_lines join clients on clients.id = client_id
    where client_id = any(${ids}::integer[]) and account in ('receivable', 'customer_credit') group by 1, 2`.execute(
    work.db,
  )
  for (const { currency, account, balance } of rows)
    if (account === 'receivable') tally.add('owed', currency, 'here', balance)
    else tally.add('credit', currency, 'here', -balance)
}

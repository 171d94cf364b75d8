import type { RawBuilder } from 'kysely'
import type { Work } from '#platform/work.ts'
import { conflict, notFound } from '#shared/api/errors.ts'

export interface Account {
  id: number
  brand_id: number
  currency: string
  payment_type: string
}

/** Until the cut-over the account's books are kept elsewhere, and what was paid here could be paid there too. */
export function refuseWhileMovingIn(account: { is_moving_in: boolean } | undefined): void {
  if (account?.is_moving_in)
    throw conflict(
      'account_moving_in',
      'This account is still billed by the earlier system. Pay, order and make changes there until the move is finished.',
    )
}

/**
 * Whatever moves an account's money or changes what it is billed for takes this lock before any other,
 * and reads only afterwards. One lock for the account leaves no order of locks to get wrong.
 */
export async function lockAccount(work: Work, clientId: number): Promise<Account> {
  const account = await work.db
    .selectFrom('clients')
    .select(['id', 'brand_id', 'currency', 'payment_type', 'is_moving_in'])
    .where('id', '=', clientId)
    .forNoKeyUpdate()
    .executeTakeFirst()
  if (!account) throw notFound('account')
  refuseWhileMovingIn(account)
  return account
}

/** Billing work that falls due on a date. The billing run does it, and the demo's clock stops for it. */
export interface Chore {
  /** Selects `client_id` and `day` for all that is still to be done, now or later. */
  agenda: RawBuilder<unknown>
  /** Does what is due for a locked account. Safe to repeat. */
  run(work: Work, account: Account): Promise<void>
}

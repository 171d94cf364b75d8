import { lockAccount } from '#features/ledger/server/index.ts'
import { hashToken, randomText } from '#platform/secrets.ts'
import { asSystem, type Work } from '#platform/work.ts'
import { minorAt } from '#shared/amount-fields.ts'
import type { Output, Parsed } from '#shared/api/endpoint.ts'
import { invalid } from '#shared/api/errors.ts'
import { addDays, dateOf } from '#shared/calendar.ts'
import type { createCreditCode } from '../contract.ts'
import { grantCredit, type CreditRow } from './credits.ts'

/** Letter case, spaces and dashes do not count. */
function hashCode(work: Work, code: string): string {
  const compact = code.toUpperCase().replace(/[\s\p{Pd}]/gu, '')
  return hashToken(work.secrets.deriveLastingKey('credit codes').toString('hex') + compact)
}

export async function addCreditCode(
  work: Work,
  { code: chosen, max_uses, amount, ...terms }: Parsed<typeof createCreditCode, 'body'>,
): Promise<Output<typeof createCreditCode>> {
  const code = chosen ?? [1, 2, 3, 4].map(() => randomText(4, 'ABCDEFGHJKLMNPQRSTUVWXYZ23456789')).join('-')
  const { id } = await work.db
    .insertInto('credit_codes')
    .values({
      ...terms,
      code_hash: hashCode(work, code),
      uses_left: max_uses,
      amount: minorAt('amount', amount, terms.currency),
    })
    .returning('id')
    .executeTakeFirstOrThrow()
  return { id, code }
}

export function redeem(request: Work, clientId: number, typed: string): Promise<CreditRow> {
  return asSystem(request, async (work) => {
    const { db } = work
    const today = dateOf(work.now)
    const { currency } = await lockAccount(work, clientId)
    const code = await db
      .selectFrom('credit_codes')
      .selectAll()
      .where('code_hash', '=', hashCode(work, typed))
      .forNoKeyUpdate()
      .executeTakeFirst()
    if (!code) throw invalid({ code: 'There is no such code' })
    const earlier = db.selectFrom('credits').select('id').where('client_id', '=', clientId)
    if (await earlier.where('code_id', '=', code.id).executeTakeFirst())
      throw invalid({ code: 'This account has redeemed this code already' })
    if (code.uses_left === 0) throw invalid({ code: 'This code has been used up' })
    if (code.last_day && code.last_day < today) throw invalid({ code: 'This code has expired' })
    if (code.currency !== currency)
      throw invalid({ code: `This code is in ${code.currency}, and this account pays in ${currency}` })

    await db
      .updateTable('credit_codes')
      .set({ uses_left: code.uses_left - 1 })
      .where('id', '=', code.id)
      .execute()
    const lastDay = code.valid_days === null ? null : addDays(today, code.valid_days)
    return grantCredit(work, {
      clientId,
      amount: code.amount,
      description: code.description,
      lastDay,
      codeId: code.id,
    })
  })
}

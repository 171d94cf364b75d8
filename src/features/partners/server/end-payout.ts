import type { Selectable } from 'kysely'
import { grantCredit } from '#features/credits/server/index.ts'
import { lockAccount, postEntry } from '#features/ledger/server/index.ts'
import { notifyClient } from '#features/notifications/server/index.ts'
import type { Tables } from '#platform/db/tables.ts'
import type { Work } from '#platform/work.ts'
import { prose } from '#shared/language.ts'
import { formatMinor } from '#shared/money.ts'
import { auditReferrer } from './add-referral.ts'
import { t } from './messages.ts'
import { payoutsScreenPath } from './payout-settings.ts'

export type PayoutRow = Selectable<Tables['payouts']>
export type Ending = { status: 'succeeded'; reference?: string } | { status: 'failed'; problem: string }

/** Books a payout that arrived, or gives a failed one's commissions back to the balance. False if it had ended already. */
export async function endPayout(work: Work, payout: PayoutRow, ending: Ending): Promise<boolean> {
  const { id, client_id: clientId, amount, currency, method, programme } = payout
  const { brand_id: brandId } = await lockAccount(work, clientId)
  const pending = work.db.updateTable('payouts').where('id', '=', id).where('status', '=', 'pending')
  if (
    !(await pending
      .set({ problem: null, ...ending })
      .returning('id')
      .executeTakeFirst())
  )
    return false

  if (ending.status === 'failed') {
    await work.db.updateTable('commissions').set({ payout_id: null }).where('payout_id', '=', id).execute()
  } else if (method === 'credit') {
    const description = t(`credit.${programme}`, { id })
    await grantCredit(work, { clientId, amount, description, from: 'commissions_payable' })
  } else {
    const amounts = { commissions_payable: amount, [method === 'paypal' ? 'payout_wallet' : 'bank']: -amount }
    await postEntry(work, { clientId, key: `payout:${id}`, currency, amounts })
  }
  await auditReferrer(work, clientId, `partners.payout-${ending.status}`, { id, amount, currency })
  await notifyClient(work, { clientId, brandId, about: 'affiliate' }, ({ link }) => {
    const words = {
      amount: formatMinor(amount, currency),
      destination: payout.destination ?? '',
      link: link(programme === 'friend' ? '/billing/credits' : payoutsScreenPath),
    }
    return ending.status === 'failed'
      ? {
          subject: t('failedSubject', words),
          text: t('failedText', { ...words, problem: prose(ending.problem) }),
        }
      : {
          subject: t('paidSubject', words),
          text: t(method === 'credit' ? 'creditedText' : 'paidText', words),
        }
  })
  return true
}

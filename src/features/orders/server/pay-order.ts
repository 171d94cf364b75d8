import { availableCredit } from '#features/credits/server/index.ts'
import { lockInvoice } from '#features/invoices/server/index.ts'
import { lockAccount } from '#features/ledger/server/index.ts'
import { chooseMethod } from '#features/payments/server/index.ts'
import type { Call } from '#platform/http/route.ts'
import { conflict } from '#shared/api/errors.ts'
import type { payOrder, Purchase } from '../contract.ts'
import { isUnderWay, startDelivery, waitingMethod } from './delivery.ts'
import { isHeld } from './is-held.ts'
import { t } from './messages.ts'
import { describePurchase, loadOrder } from './read-order.ts'

export async function payOrderAgain({ work, actor, params, body }: Call<typeof payOrder>): Promise<Purchase> {
  const account = await lockAccount(work, actor.clientId)
  const order = await loadOrder(work, params.id)
  if (await isUnderWay(work, order)) return describePurchase(work, order)
  if (await isHeld(work, order.invoice_id)) throw conflict('held_for_review', t('held'))
  if (order.status !== 'unpaid') throw conflict('order_not_payable', 'This order has nothing left to pay.')

  const waiting = body.creditcard_id ? null : await waitingMethod(work, order.invoice_id)
  const isCovered =
    (await lockInvoice(work, order.invoice_id)).due <= (await availableCredit(work, account.id))
  const methodId =
    waiting ??
    (isCovered ? null : await chooseMethod(work, account, { id: body.creditcard_id }, 'creditcard_id'))
  return startDelivery(work, order, methodId)
}

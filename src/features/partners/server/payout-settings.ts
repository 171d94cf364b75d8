import { lockAccount } from '#features/ledger/server/index.ts'
import { notifyClient } from '#features/notifications/server/index.ts'
import { route, type Route } from '#platform/http/route.ts'
import type { Work } from '#platform/work.ts'
import { invalid, notFound } from '#shared/api/errors.ts'
import { prose } from '#shared/language.ts'
import * as calls from '../contract.ts'
import { t } from './messages.ts'
import { loadAccount, requirePartner } from './partner-account.ts'

export const payoutsScreenPath = '/partner/payments'

async function settingsOf({ db }: Work, id: number): Promise<calls.PayoutSettings> {
  const destinations = await db
    .selectFrom('payout_destinations')
    .select(['method', 'summary', 'is_chosen'])
    .where('client_id', '=', id)
    .orderBy('method')
    .execute()
  return { id, destinations, payout_type: destinations.find((each) => each.is_chosen)?.method ?? 'credit' }
}

async function choose(work: Work, clientId: number, type: calls.PayoutType): Promise<calls.PayoutSettings> {
  const own = work.db.updateTable('payout_destinations').where('client_id', '=', clientId)
  await own.set({ is_chosen: false }).execute()
  if (type !== 'credit') {
    const saved = await own
      .set({ is_chosen: true })
      .where('method', '=', type)
      .returning('method')
      .executeTakeFirst()
    if (!saved) throw invalid({ payout_type: 'Save the payment instructions for this method first' })
  }
  return settingsOf(work, clientId)
}

function summaryOf(instructions: calls.Instructions): string {
  if (instructions.method === 'paypal') return instructions.paypal_email
  return t('bankSummary', { bank: instructions.bank_name, digits: instructions.account_number.slice(-4) })
}

export const payoutSettingRoutes: Route[] = [
  route(calls.getPayoutSettings, ({ work, actor }) => settingsOf(work, actor.clientId)),
  route(
    calls.setPayoutType,
    async ({ work, actor: { clientId }, body: { id = clientId, payout_type }, note }) => {
      if (id !== clientId) throw notFound('partner')
      await lockAccount(work, clientId)
      note({ payout_type })
      return choose(work, clientId, payout_type)
    },
  ),
  route(calls.saveInstructions, {
    prepare: ({ platform }) => Promise.resolve(platform.ports.payouts !== undefined),
    async handle({ work, actor: { clientId }, body, note }, hasPaypal) {
      const { method } = body
      await lockAccount(work, clientId)
      const account = await loadAccount(work, clientId)
      // A former partner may still be owed money.
      if (!account.affiliate_ended) requirePartner(account)
      if (method === 'paypal' && !hasPaypal)
        throw invalid({ method: `${account.brand.name} does not pay by PayPal` })
      const summary = summaryOf(body)
      const details = { summary, sealed_details: work.secrets.seal(JSON.stringify(body)) }
      await work.db
        .insertInto('payout_destinations')
        .values({ client_id: clientId, method, ...details })
        .onConflict((saved) => saved.columns(['client_id', 'method']).doUpdateSet(details))
        .execute()
      note({ method, summary })
      await notifyClient(
        work,
        { clientId, brandId: account.brand.id, about: 'affiliate-settings' },
        ({ link }) => ({
          subject: t('changedSubject'),
          text: t('changedText', { summary: prose(summary), link: link(payoutsScreenPath) }),
        }),
      )
      return choose(work, clientId, method)
    },
  }),
]

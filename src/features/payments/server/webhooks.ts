import * as z from 'zod'
import { route } from '#platform/http/route.ts'
import { asSystem } from '#platform/work.ts'
import { notFound } from '#shared/api/errors.ts'
import { receiveWebhook } from '../contract.ts'
import { followDisputeJob } from './disputes.ts'
import { gatewayNamed } from './gateways.ts'
import { refundPaymentJob } from './refunds.ts'
import { settlePaymentJob } from './settle-payments.ts'

export const webhookRoute = route(receiveWebhook, {
  prepare({ platform, params, raw }) {
    const gateway = gatewayNamed(platform, params.gateway)
    if (!gateway) throw notFound('gateway')
    return gateway.readWebhook(raw.headers, raw.body)
  },
  async handle({ work, params: { gateway }, note }, notice) {
    if (!notice) return null
    const { about, reference } = notice
    note({ about, reference })
    if (notice.about === 'dispute') {
      await followDisputeJob.enqueue(work, { gateway, reference }, { lane: `dispute:${reference}` })
      return null
    }
    if (notice.about === 'charge' && !z.uuid().safeParse(notice.key).success) return null
    const named = notice.about === 'charge' ? { gateway, key: notice.key } : { gateway, reference }
    const payment = await asSystem(work, ({ db }) =>
      db
        .selectFrom('payments')
        .select('id')
        .where((row) => row.and(named))
        .executeTakeFirst(),
    )
    // The gateway's account may take payments that are not the portal's.
    if (!payment) return null
    if (about === 'charge') await settlePaymentJob.enqueue(work, { paymentId: payment.id, reference })
    else await refundPaymentJob.enqueue(work, { paymentId: payment.id })
    return null
  },
})

import * as sdk from '@paypal/paypal-server-sdk'
import type { Charge, PaymentGateway } from '#platform/ports/payment-gateway.ts'
import { Refusal } from '#platform/ports/refusal.ts'
import { issueOf, money, openClient, refuseIfFinal, statusOf, type PaypalSettings } from './connection.ts'
import { findDispute, readWebhook } from './events.ts'

const { Declined, Failed, Pending } = sdk.CaptureStatus

function asCharge({ id: reference, status }: { id?: string; status?: sdk.CaptureStatus } = {}): Charge {
  if (!reference || !status) throw new Error('PayPal answered without a capture')
  if (status === Declined || status === Failed)
    return { reference, status: 'failed', message: 'PayPal declined the payment.' }
  return status === Pending
    ? { reference, status: 'pending', confirmationUrl: null }
    : { reference, status: 'succeeded' }
}

/** A billing agreement is a token in PayPal's vault, and a charge's reference is its capture's id. */
export function connectPaypal(settings: PaypalSettings): PaymentGateway {
  const client = openClient(settings)
  const vault = new sdk.VaultController(client)
  const orders = new sdk.OrdersController(client)
  const payments = new sdk.PaymentsController(client)
  const findCharge = async (captureId: string): Promise<Charge> =>
    asCharge((await payments.getCapturedPayment({ captureId })).result)

  return {
    name: 'paypal',
    kinds: ['paypal'],
    openCustomer: ({ key }) => Promise.resolve(key),

    async beginSetup({ customer, brandName, returnUrl }) {
      const paypal = {
        usageType: sdk.PaypalPaymentTokenUsageType.Merchant,
        // Otherwise two accounts that pay from one wallet would share a token, and either could remove it.
        permitMultiplePaymentTokens: true,
        experienceContext: {
          brandName,
          returnUrl,
          cancelUrl: returnUrl.replace(/\?.*/, ''),
          shippingPreference: sdk.ExperienceContextShippingPreference.NoShipping,
        },
      }
      const body = { customer: { merchantCustomerId: customer }, paymentSource: { paypal } }
      const { id, links } = (await vault.createSetupToken({ body }).catch(refuseIfFinal)).result
      if (!id) throw new Error('PayPal answered without a setup token')
      return { reference: id, approvalUrl: links?.find(({ rel }) => rel === 'approve')?.href }
    },

    async finishSetup(_, id) {
      const body = { paymentSource: { token: { id, type: sdk.VaultTokenRequestType.SetupToken } } }
      const { result } = await vault.createPaymentToken({ body, paypalRequestId: id }).catch(refuseIfFinal)
      if (!result.id) throw new Error('PayPal answered without a payment token')
      return {
        token: result.id,
        type: 'paypal',
        name: result.paymentSource?.paypal?.emailAddress ?? 'PayPal',
      }
    },
    updateCard: () => Promise.reject(new Refusal('not_a_card', 'PayPal agreements are changed at PayPal.')),
    async removeMethod(token) {
      await vault
        .deletePaymentToken(token)
        .catch((error: unknown) => statusOf(error) === 404 || refuseIfFinal(error))
    },

    async charge({ key, token, amountMinor, currency, description }) {
      // PayPal forgets a request id after 6 hours. It never takes an invoice id twice.
      const unit = { amount: money(amountMinor, currency), customId: key, invoiceId: key, description }
      const body = {
        intent: sdk.CheckoutPaymentIntent.Capture,
        purchaseUnits: [unit],
        paymentSource: { paypal: { vaultId: token } },
      }
      const { result } = await orders
        .createOrder({ body, paypalRequestId: key, prefer: 'return=representation' })
        .catch(refuseIfFinal)
      if (result.status === sdk.OrderStatus.PayerActionRequired)
        throw new Refusal(
          'agreement_ended',
          'PayPal wants this agreement approved again. Remove it and add it anew.',
        )
      return asCharge(result.purchaseUnits?.[0]?.payments?.captures?.[0])
    },
    findCharge,
    // A capture never waits for its payer.
    cancel: findCharge,

    async refund({ key, reference, amountMinor, currency }) {
      const request = {
        captureId: reference,
        paypalRequestId: key,
        body: { amount: money(amountMinor, currency) },
      }
      const answer = await payments
        .refundCapturedPayment(request)
        .catch((error: unknown) =>
          issueOf(error) === 'CAPTURE_FULLY_REFUNDED' ? undefined : refuseIfFinal(error),
        )
      // It was refunded in the dashboard. A refusal would give it again, as credit.
      if (!answer) return
      const { id = '', status: first } = answer.result
      const status =
        first === sdk.RefundStatus.Pending
          ? (await payments.getRefund({ refundId: id })).result.status
          : first
      if (status === sdk.RefundStatus.Failed || status === sdk.RefundStatus.Cancelled)
        throw new Refusal('refund_refused', 'PayPal did not take the refund.')
      if (status !== sdk.RefundStatus.Completed) throw new Error('The refund is still on its way')
    },
    findDispute: (reference) => findDispute(client, reference),
    readWebhook: (headers, body) => readWebhook(client, settings.webhookId, headers, body),
  }
}

import type { DnsServer } from '#platform/ports/dns.ts'
import type { Mailer } from '#platform/ports/mailer.ts'
import type { PaymentGateway } from '#platform/ports/payment-gateway.ts'
import { Refusal } from '#platform/ports/refusal.ts'

// What stands behind a port that the operator has not set up. A sandbox never does so unasked.

const noGateway = (): Promise<never> => Promise.reject(new Error('No payment gateway is configured'))

const refuse = (): Promise<never> =>
  Promise.reject(new Refusal('not_configured', 'This portal cannot take such payments yet.'))

export const unconfiguredGateway: PaymentGateway = {
  name: 'none',
  kinds: [],
  openCustomer: refuse,
  beginSetup: refuse,
  finishSetup: refuse,
  updateCard: refuse,
  readWebhook: refuse,
  removeMethod: noGateway,
  findCharge: noGateway,
  findDispute: noGateway,
  charge: noGateway,
  cancel: noGateway,
  refund: noGateway,
  findRefunds: noGateway,
}

/** The mail stays in the outbox, and goes out once there is a server. */
export const unconfiguredMailer: Mailer = {
  send: () => Promise.reject(new Error('No mail server is set')),
}

const noDnsServer = (): Promise<never> => Promise.reject(new Error('POWERDNS_URL is not set'))

/** Without name servers, no zone can be made. */
export const unconfiguredDns: DnsServer = {
  isSandbox: false,
  nameservers: [],
  publishZone: noDnsServer,
  removeZone: noDnsServer,
}

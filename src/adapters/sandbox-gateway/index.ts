import { sql } from 'kysely'
import type { Clock } from '#platform/clock.ts'
import type { Db } from '#platform/db/tables.ts'
import {
  otherCharge,
  type Charge,
  type GatewayRefund,
  type MethodKind,
  type PaymentGateway,
  type SavedMethod,
} from '#platform/ports/payment-gateway.ts'
import { Refusal } from '#platform/ports/refusal.ts'
import { randomToken } from '#platform/secrets.ts'
import { sandboxSchema } from '../sandbox-schema.ts'

export interface SandboxCharge {
  key: string
  reference: string
  amount_minor: number
  refunded_minor: number
  currency: string
  invoice_id: number
  status: 'pending' | 'succeeded' | 'failed' | 'refunded'
  message: string
  card_last4: string
  created_at: Date
}

export interface SandboxGateway extends PaymentGateway {
  charges(): Promise<SandboxCharge[]>
  /** Answers a pending charge as its card holder. Undefined for an unknown reference. */
  confirm(reference: string, approve: boolean): Promise<SandboxCharge | undefined>
}

/** Every other number pays. */
const testCards: Record<string, 'failed' | 'pending'> = {
  '4000000000000002': 'failed',
  '4000002500003155': 'pending',
}

const cardTypes: [RegExp, string][] = [
  [/^4/, 'visa'],
  [/^(5[1-5]|2[2-7])/, 'mastercard'],
  [/^3[47]/, 'amex'],
  [/^6(011|5)/, 'discover'],
]

/** What a setup gives. There is nobody to sign in to, so each is approved at once. */
const standIns: Record<MethodKind, Omit<SavedMethod, 'token'>> = {
  creditcard: { name: 'Sandbox card', type: 'visa', last4: '4242', expiry: { month: 12, year: 2099 } },
  paypal: { name: 'buyer@sandbox.example', type: 'paypal' },
  ach: {
    name: 'Sandbox holder',
    type: 'checking',
    last4: '6789',
    bank: { name: 'Sandbox Bank', routingNumber: '110000000' },
  },
}

function asCharge(row: SandboxCharge | undefined): Charge {
  if (!row) throw new Error('The sandbox gateway has no such charge')
  const { reference, status, message } = row
  if (status === 'failed') return { reference, status, message }
  if (status === 'pending') return { reference, status, confirmationUrl: `/sandbox/bank/${reference}` }
  return { reference, status: 'succeeded' }
}

/** Moves no money. Like a real gateway it keeps its own record, which outlives a crash of the portal. */
export async function openSandboxGateway(db: Db, clock: Clock): Promise<SandboxGateway> {
  await sql`
    ${sandboxSchema};
    create table if not exists sandbox.charges (
      id integer generated always as identity, key text primary key, reference text not null unique,
      amount_minor bigint not null, currency text not null, invoice_id integer not null, status text not null,
      message text not null, card_last4 text not null, created_at timestamptz not null);
    alter table sandbox.charges add if not exists refunded_minor bigint not null default 0,
      add if not exists refunds jsonb not null default '[]'`.execute(db)

  async function find(reference: string): Promise<SandboxCharge | undefined> {
    return (
      await sql<SandboxCharge>`select * from sandbox.charges where reference = ${reference}`.execute(db)
    ).rows[0]
  }

  async function findRefunds(reference: string): Promise<GatewayRefund[]> {
    const { rows } = await sql<{ refunds: GatewayRefund[] }>`
      select refunds from sandbox.charges where reference = ${reference}`.execute(db)
    return rows[0]?.refunds ?? []
  }

  async function decide(
    reference: string,
    status: string,
    message: string,
  ): Promise<SandboxCharge | undefined> {
    await sql`update sandbox.charges set status = ${status}, message = ${message}
      where reference = ${reference} and status = 'pending'`.execute(db)
    return find(reference)
  }

  return {
    name: 'sandbox',
    kinds: ['creditcard', 'ach', 'paypal'],
    openCustomer: ({ key }) => Promise.resolve(key),
    beginSetup: () => Promise.resolve({ reference: randomToken() }),
    finishSetup: (kind, reference) =>
      Promise.resolve({ ...standIns[kind], token: `succeeded.${standIns[kind].last4 ?? ''}.${reference}` }),
    saveCard({ number, name, month, year }) {
      const last4 = number.slice(-4)
      const type = cardTypes.find(([pattern]) => pattern.test(number))?.[1] ?? 'card'
      const token = `${testCards[number] ?? 'succeeded'}.${last4}.${randomToken()}`
      return Promise.resolve({ token, name, type, last4, expiry: { month, year } })
    },
    updateCard: () => Promise.resolve(),
    removeMethod: () => Promise.resolve(),
    async charge({ key, token, amountMinor, currency, invoiceId }) {
      const [status, last4] = token.split('.')
      const { rows } = await sql<SandboxCharge>`
        insert into sandbox.charges
          (key, reference, amount_minor, currency, invoice_id, status, message, card_last4, created_at)
        values (${key}, ${`ch_${randomToken().slice(0, 22)}`}, ${amountMinor}, ${currency}, ${invoiceId}, ${status},
          'Your card was declined.', ${last4}, ${clock.now()})
        on conflict (key) do update set key = excluded.key returning *`.execute(db)
      return asCharge(rows[0])
    },
    async findCharge(reference, key) {
      const row = await find(reference)
      if (key && row?.key !== key) throw otherCharge()
      return asCharge(row)
    },
    cancel: async (reference) => asCharge(await decide(reference, 'failed', 'The payment was cancelled.')),
    async refund({ key, reference, amountMinor }) {
      const refund = { reference: `re_${key}`, key, amountMinor, status: 'succeeded' }
      await sql`
        update sandbox.charges set refunded_minor = refunded_minor + ${amountMinor},
          refunds = refunds || ${JSON.stringify([refund])}::jsonb,
          status = case when refunded_minor + ${amountMinor} = amount_minor then 'refunded' else status end
        where reference = ${reference} and status = 'succeeded' and refunded_minor + ${amountMinor} <= amount_minor
          and not refunds @> ${JSON.stringify([{ key }])}::jsonb`.execute(db)
      const made = (await findRefunds(reference)).find((one) => one.key === key)
      if (!made) throw new Refusal('refund_refused', 'The charge has not that much left to refund.')
      return made
    },
    findRefunds,
    findDispute: () => Promise.resolve(undefined),
    readWebhook: () => Promise.reject(new Refusal('bad_signature', 'The sandbox gateway sends no webhooks.')),
    confirm: (reference, approve) =>
      decide(reference, approve ? 'succeeded' : 'failed', 'The payment was not confirmed.'),
    charges: async () =>
      (await sql<SandboxCharge>`select * from sandbox.charges order by id`.execute(db)).rows,
  }
}

import { sql } from 'kysely'
import { hashToken } from '#platform/secrets.ts'
import { place, type Batch } from './batch.ts'
import { insertRows, updateRows, type NewRow } from './bulk.ts'
import { t } from './messages.ts'
import type { Row } from './source-tables.ts'
import { gatewayModules, openCardData, readToken, type Token } from './tokens.ts'

/** The token, or why there is none. */
function tokenOf(
  method: Row<'methods'>,
  card: Row<'cards'> | undefined,
  encryptionHash: string,
): Token | string {
  if (method.payment_type !== 'RemoteCreditCard') return t('notToken')
  if (!gatewayModules.includes(method.gateway_name))
    return t('otherGateway', { gateway: method.gateway_name })
  if (!encryptionHash) return t('needsHash')
  const data = openCardData(card?.card_data ?? '', encryptionHash, method.userid)
  return data ? (readToken(method.gateway_name, data.remoteToken) ?? t('badToken')) : t('wrongHash')
}

export async function importMethods(batch: Batch, encryptionHash: string): Promise<void> {
  const { work, rows, tally, today } = batch
  const cards = new Map(rows.cards.map((card) => [card.pay_method_id, card]))
  const withMethods = new Set(rows.methods.map(({ userid }) => userid))
  for (const { id, gatewayid } of rows.clients)
    if (gatewayid && !withMethods.has(id)) tally.leaveOut('oldTokens', id, t('oldToken'))

  const { added } = await place(batch, {
    kind: 'methods',
    table: 'payment_methods',
    rows: rows.methods
      .toSorted((one, other) => one.order_preference - other.order_preference)
      .map((method) => ({
        ...method,
        card: cards.get(method.id),
        token: tokenOf(method, cards.get(method.id), encryptionHash),
      })),
    refuse: ({ token }) => (typeof token === 'string' ? token : undefined),
  })
  const stored = await work.db
    .selectFrom('payment_methods')
    .select(['client_id', 'kind'])
    .where('is_primary', '=', true)
    .where(sql<boolean>`client_id = any(${added.map(({ account }) => account.id)}::integer[])`)
    .execute()
  const primaries = new Set(stored.flatMap(({ client_id, kind }) => [`${client_id}`, `${client_id} ${kind}`]))

  const methods: NewRow<'payment_methods'>[] = []
  const wallets: { id: number; payment_type: 'paypal' }[] = []
  const customers = new Map<number, string>()
  for (const {
    id,
    account,
    row: { token: read, card },
  } of added) {
    if (typeof read === 'string') continue
    const { kind, gateway, token, customer } = read
    const isCard = kind === 'creditcard'
    const expiry = isCard ? card?.expiry_date : null
    const notice = expiry && `${expiry.slice(0, 7)}-01`
    const brand = (card?.card_type ?? '').toLowerCase().replace('american express', 'amex')
    // PayPal's module keeps the wallet's address where a card has its last digits.
    const label = card?.last_four ?? ''
    methods.push({
      ...{
        id,
        client_id: account.id,
        kind,
        gateway,
        sealed_token: work.secrets.seal(token),
        token_hash: hashToken(token),
      },
      name: isCard ? `${account.address.first_name} ${account.address.last_name}` : label || 'PayPal',
      type: isCard ? brand || 'card' : 'paypal',
      last4: isCard && /^\d{4}$/.test(label) ? label : null,
      expiry_month: expiry ? Number(expiry.slice(5, 7)) : null,
      expiry_year: expiry ? Number(expiry.slice(0, 4)) : null,
      expiry_notice_date: notice && notice > today ? notice : null,
      is_primary: !primaries.has(`${account.id} ${kind}`),
    })
    if (!isCard && !primaries.has(`${account.id}`)) wallets.push({ id: account.id, payment_type: 'paypal' })
    primaries.add(`${account.id}`).add(`${account.id} ${kind}`)
    if (customer) customers.set(account.id, customer)
  }
  await insertRows(work, 'payment_methods', methods)
  await updateRows(work, 'clients', wallets, sql`own.payment_type <> 'transfer'`)
  if (customers.size === 0) return
  await work.db
    .insertInto('gateway_customers')
    .values([...customers].map(([client_id, reference]) => ({ client_id, gateway: 'stripe', reference })))
    .onConflict((known) => known.doNothing())
    .execute()
}

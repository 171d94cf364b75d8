import * as z from 'zod'
import { brandForHost, brandUrl } from '#features/brands/server/index.ts'
import type { BeforeTransaction, Member } from '#platform/http/route.ts'
import type { MethodKind, PaymentGateway, SavedMethod } from '#platform/ports/payment-gateway.ts'
import { fieldErrors, invalid } from '#shared/api/errors.ts'
import { paymentInfoPath, typedCardSchema, type MethodSetup } from '../contract.ts'
import { gatewayDown, gatewayFor } from './gateways.ts'
import { isExpired } from './read-methods.ts'

// What is asked of the gateway before a method's row is written.

type Asking = BeforeTransaction & { actor: Member; hostname: string }
export type Tokenized = SavedMethod & { kind: MethodKind; gateway: string }

async function customerAt(gateway: PaymentGateway, { platform, transact, actor }: Asking): Promise<string> {
  const owner = { client_id: actor.clientId, gateway: gateway.name }
  const find = (): Promise<{ reference: string } | undefined> =>
    transact(({ db }) =>
      db
        .selectFrom('gateway_customers')
        .select('reference')
        .where((row) => row.and(owner))
        .executeTakeFirst(),
    )
  const known = await find()
  if (known) return known.reference
  const account = await transact(({ db }) =>
    db
      .selectFrom('clients')
      .select(['external_key as key', 'name'])
      .where('id', '=', actor.clientId)
      .executeTakeFirstOrThrow(),
  )
  const reference = await gateway.openCustomer(account).catch(gatewayDown(platform))
  await transact(({ db }) =>
    db
      .insertInto('gateway_customers')
      .values({ ...owner, reference })
      .onConflict((other) => other.doNothing())
      .execute(),
  )
  return (await find())?.reference ?? reference
}

/** Sealed, so that a setup can be finished only for the account that began it. */
const setupSchema = z.object({ setupOf: z.int(), kind: z.string(), reference: z.string() })

export async function beginSetup(call: Asking, kind: MethodKind): Promise<MethodSetup> {
  const { platform, actor } = call
  const gateway = gatewayFor(platform, kind)
  const brand = await call.transact(({ db }) => brandForHost(db, call.hostname))
  const { reference, clientSecret, approvalUrl } = await gateway
    .beginSetup({
      kind,
      customer: await customerAt(gateway, call),
      brandName: brand.name,
      returnUrl: brandUrl(brand, platform.publicUrl, `${paymentInfoPath}?approved=${kind}`),
    })
    .catch(gatewayDown(platform))
  return {
    token: platform.secrets.seal(JSON.stringify({ setupOf: actor.clientId, kind, reference })),
    client_secret: clientSecret ?? null,
    approval_url: approvalUrl ?? null,
  }
}

export async function finishSetup(
  { platform, actor }: Asking,
  kind: MethodKind,
  token: string,
): Promise<Tokenized> {
  const setup = await Promise.resolve(token)
    .then((sealed) => setupSchema.parse(JSON.parse(platform.secrets.open(sealed))))
    .catch(() => undefined)
  if (setup?.setupOf !== actor.clientId || setup.kind !== kind)
    throw invalid({ token: 'This account was given no such token for this kind of method' })
  const gateway = gatewayFor(platform, kind)
  return {
    ...(await gateway.finishSetup(kind, setup.reference).catch(gatewayDown(platform))),
    kind,
    gateway: gateway.name,
  }
}

export function readExpiry(timestamp: number, now: Date): { month: number; year: number } {
  const date = new Date(timestamp * 1000)
  const [month, year] = [date.getUTCMonth() + 1, date.getUTCFullYear()]
  if (isExpired({ expiry_month: month, expiry_year: year }, now))
    throw invalid({ expiration: 'This card has expired' })
  return { month, year }
}

export async function tokenizeCard(
  call: Asking,
  given: { token?: string | undefined; name?: string | undefined },
): Promise<Tokenized> {
  if (given.token) return finishSetup(call, 'creditcard', given.token)
  const typed = typedCardSchema.safeParse(given)
  if (typed.error) throw invalid(fieldErrors(typed.error, 'body'))
  const { name, number, cvv, expiration } = typed.data
  const expiry = readExpiry(expiration, call.platform.clock.now())
  const gateway = gatewayFor(call.platform, 'creditcard')
  const customer = await customerAt(gateway, call)
  if (!gateway.saveCard)
    throw invalid({
      number: "This portal takes no card numbers. Send the token from the gateway's own fields.",
    })
  const saved = await gateway
    .saveCard({ name, number, cvv, ...expiry }, customer)
    .catch(gatewayDown(call.platform))
  return { ...saved, kind: 'creditcard', gateway: gateway.name }
}

import { createDecipheriv, createHash } from 'node:crypto'
import * as z from 'zod'

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}

const cardData = z.object({ remoteToken: z.unknown() })

/**
 * `card_data` is JSON under AES-256-CBC with an IV of zeros, in hex. The key is the 32 hex digits of the MD5 of
 * `$cc_encryption_hash` and the client's id. Undefined if this does not open it.
 */
export function openCardData(
  stored: string,
  encryptionHash: string,
  clientId: number,
): { remoteToken: unknown } | undefined {
  if (!/^([\da-f]{32})+$/i.test(stored)) return undefined
  const key = createHash('md5').update(`${encryptionHash}${clientId}`).digest('hex')
  const cipher = createDecipheriv('aes-256-cbc', key, Buffer.alloc(16)).setAutoPadding(false)
  const text = Buffer.concat([cipher.update(stored, 'hex'), cipher.final()]).toString()
  return cardData.safeParse(parseJson(text.slice(0, text.lastIndexOf('}') + 1))).data
}

export interface Token {
  kind: 'creditcard' | 'paypal'
  gateway: 'stripe' | 'paypal'
  /** As the gateway's adapter keeps it. */
  token: string
  customer?: string
}

export const gatewayModules = ['stripe', 'paypal_ppcpv']

const stripeToken = z.object({
  customer: z.string().regex(/^cus_\w+$/),
  method: z.string().regex(/^(pm|card|src)_\w+$/),
})
const paypalToken = z.object({ vaultId: z.string().regex(/^[\w-]+$/) })

export function readToken(module: string, remoteToken: unknown): Token | undefined {
  const value = typeof remoteToken === 'string' ? parseJson(remoteToken) : remoteToken
  const stripe = module === 'stripe' && stripeToken.safeParse(value).data
  if (stripe)
    return {
      kind: 'creditcard',
      gateway: 'stripe',
      token: `${stripe.customer} ${stripe.method}`,
      customer: stripe.customer,
    }
  const paypal = module === 'paypal_ppcpv' && paypalToken.safeParse(value).data
  return paypal ? { kind: 'paypal', gateway: 'paypal', token: paypal.vaultId } : undefined
}

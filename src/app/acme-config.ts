import * as z from 'zod'
import type { AcmeSettings } from '#adapters/acme/index.ts'
import type { Authorities } from '#platform/ports/certificate-authority.ts'
import { StartupError } from '#platform/startup-error.ts'
import { emailField, wholeNumber } from '#shared/fields.ts'

const directory = z.url({ protocol: /^https$/, error: 'Write it like https://acme.example.com/directory' })

export const acmeVariables = {
  ACME_EMAIL: emailField.optional(),
  ACME_URL: directory.default('https://acme-v02.api.letsencrypt.org/directory'),
  ACME_DNS_WAIT: wholeNumber(0, 300, 'Must be seconds, from 0 to 300').default(10),
  ACME_PAID_URL: directory.optional(),
  ACME_PAID_KEY_ID: z.string().optional(),
  ACME_PAID_HMAC_KEY: z.string().optional(),
}

export type AuthoritySettings = Partial<Record<keyof Authorities, AcmeSettings>>

export function readAuthoritySettings(
  values: z.output<z.ZodObject<typeof acmeVariables>>,
): AuthoritySettings {
  const {
    ACME_EMAIL: email,
    ACME_PAID_URL: paidUrl,
    ACME_PAID_KEY_ID: kid,
    ACME_PAID_HMAC_KEY: hmacKey,
  } = values
  if (paidUrl && !email) throw new StartupError('ACME_PAID_URL needs ACME_EMAIL.')
  if (!kid !== !hmacKey || (kid && !paidUrl))
    throw new StartupError('ACME_PAID_KEY_ID and ACME_PAID_HMAC_KEY go together, and need ACME_PAID_URL.')
  if (!email) return {}
  const free = { directoryUrl: values.ACME_URL, email, dnsWaitSeconds: values.ACME_DNS_WAIT }
  const binding = kid && hmacKey ? { kid, hmacKey } : undefined
  return { free, ...(paidUrl && { paid: { ...free, directoryUrl: paidUrl, binding } }) }
}

export async function connectAuthorities({ free, paid }: AuthoritySettings): Promise<Authorities> {
  if (!free) return {}
  const { connectAcme } = await import('#adapters/acme/index.ts')
  return { free: connectAcme(free), paid: paid && connectAcme(paid) }
}

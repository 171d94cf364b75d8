import { setTimeout as sleep } from 'node:timers/promises'
import acme, { type Authorization, type Client } from 'acme-client'
import type {
  CertificateAuthority,
  CertificateOrder,
  Challenge,
} from '#platform/ports/certificate-authority.ts'
import { Refusal } from '#platform/ports/refusal.ts'

export interface AcmeSettings {
  directoryUrl: string
  email: string
  /** External account binding, as the authority's dashboard gives it. */
  binding?: { kid: string; hmacKey: string } | undefined
  /** For a new TXT record to reach every name server. */
  dnsWaitSeconds: number
}

class AuthorityDown extends Error {}

// The library's own retries would sleep through a rate limit's Retry-After of hours. The queue does ours.
Object.assign(acme.axios.defaults, { timeout: 30_000, acmeSettings: { retryMaxAttempts: 0 } })
acme.axios.interceptors.response.use(
  (reply) => {
    if (reply.status >= 500) throw new AuthorityDown(`The authority answers with status ${reply.status}`)
    return reply
  },
  (cause: unknown) => Promise.reject(new AuthorityDown('The authority did not answer', { cause })),
)

/** The library throws an authority's "no" as a bare `Error`, and its own end of patience too. */
function refuse(error: unknown): never {
  const isNo =
    error instanceof Error &&
    error.constructor === Error &&
    !/pending or processing|nonce|ACME directory/i.test(error.message)
  if (!isNo) throw error
  throw new Refusal('authority_refused', `The certificate authority refused: ${error.message.slice(0, 400)}`)
}

type Offered = Authorization['challenges'][number]

async function chooseChallenge(
  client: Client,
  { identifier, wildcard, challenges }: Authorization,
  { names }: CertificateOrder,
): Promise<{ offered: Offered; challenge: Challenge }> {
  const name = `${wildcard ? '*.' : ''}${identifier.value}`
  // Some authorities leave out the wildcard mark.
  const wanted = names.find((one) => one.name === name) ?? names.find((one) => one.name === `*.${name}`)
  const offered = challenges.find(({ type }) => type === wanted?.method)
  if (!wanted || !offered) throw new Error(`It offers no check of ${name} that we can pass`)
  const answer = await client.getChallengeKeyAuthorization(offered)
  return { offered, challenge: { ...wanted, token: offered.token, answer } }
}

/** Any authority that speaks ACME (RFC 8555). */
export function connectAcme({
  directoryUrl,
  email,
  binding,
  dnsWaitSeconds,
}: AcmeSettings): CertificateAuthority {
  let account: { key: string; client: Client } | undefined

  /** A key that the authority knows finds its account again. */
  async function signIn(key: string): Promise<Client> {
    if (account?.key === key) return account.client
    const client = new acme.Client({
      directoryUrl,
      accountKey: key,
      ...(binding && { externalAccountBinding: binding }),
      // About two minutes for a check or a signature.
      backoffAttempts: 28,
      backoffMin: 250,
      backoffMax: 5000,
    })
    await client.createAccount({ termsOfServiceAgreed: true, contact: [`mailto:${email}`] })
    account = { key, client }
    return client
  }

  return {
    isSandbox: false,
    async issue(request, signal) {
      const client = await signIn(request.accountKey).catch(refuse)
      const identifiers = request.names.map(({ name }) => ({ type: 'dns', value: name }))
      const order = await client.createOrder({ identifiers }).catch(refuse)
      const open = (await client.getAuthorizations(order).catch(refuse)).filter(
        ({ status }) => status !== 'valid',
      )
      const chosen = await Promise.all(open.map((one) => chooseChallenge(client, one, request))).catch(refuse)
      signal?.throwIfAborted()
      await request.present(chosen.map(({ challenge }) => challenge))
      if (chosen.some(({ challenge }) => challenge.method === 'dns-01'))
        await sleep(dnsWaitSeconds * 1000, undefined, { signal })
      for (const { offered } of chosen) await client.completeChallenge(offered).catch(refuse)
      for (const { offered } of chosen) await client.waitForValidStatus(offered).catch(refuse)
      await client.waitForValidStatus(order).catch(refuse)
      signal?.throwIfAborted()
      const finalized = await client.finalizeOrder(order, request.csr).catch(refuse)
      return client.getCertificate(finalized).catch(refuse)
    },
  }
}

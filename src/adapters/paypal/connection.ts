import { ApiError, Client, Environment } from '@paypal/paypal-server-sdk'
import * as z from 'zod'
import { Refusal } from '#platform/ports/refusal.ts'

export interface PaypalSettings {
  clientId: string
  secret: string
  webhookId: string
  environment: 'live' | 'sandbox'
  /** For a stand-in. */
  origin?: string
}

export type Connection = Pick<Client, 'getRequestBuilderFactory'>

const timeout = 20_000

export function openClient({ clientId, secret, environment, origin }: PaypalSettings): Connection {
  // The SDK knows only PayPal's two addresses. Its HTTP client can change a request before it is sent.
  function redirect(this: { url: string }, body: unknown): unknown {
    this.url = this.url.replace(/^https:\/\/[^/]+/, origin ?? '')
    return body
  }
  const open = (): Client =>
    new Client({
      clientCredentialsAuthCredentials: {
        oAuthClientId: clientId,
        oAuthClientSecret: secret,
        oAuthClockSkew: 60,
        // A client whose sign-in failed once throws that error at every later call, so another takes its place.
        oAuthTokenProvider: (last, manager) =>
          manager.updateToken(last).catch((error: unknown) => {
            client = open()
            throw error
          }),
      },
      environment: environment === 'live' ? Environment.Production : Environment.Sandbox,
      timeout,
      unstable_httpClientOptions: origin ? { transformRequest: [redirect], proxy: false } : undefined,
    })
  let client = open()
  return { getRequestBuilderFactory: () => (method, path) => client.getRequestBuilderFactory()(method, path) }
}

/** For the webhook, dispute and payout calls, which the SDK has no method for. It still signs in and sends them. */
export async function callDirectly(client: Connection, path: string, json?: string): Promise<unknown> {
  const request = client.getRequestBuilderFactory()(json ? 'POST' : 'GET', path)
  if (json) {
    request.contentType('application/json')
    request.text(json)
  }
  request.authenticate([{ oauth2: true }])
  return JSON.parse((await request.callAsText()).result)
}

const faultSchema = z.object({ details: z.array(z.object({ issue: z.string() })) })

export function statusOf(error: unknown): number | undefined {
  return error instanceof ApiError ? error.statusCode : undefined
}

export function issueOf(error: unknown): string | undefined {
  if (!(error instanceof ApiError) || typeof error.body !== 'string') return undefined
  try {
    return faultSchema.parse(JSON.parse(error.body)).details[0]?.issue
  } catch {
    return undefined
  }
}

/** These say that an earlier request may have gone through. */
const inconclusive = [
  'DUPLICATE_INVOICE_ID',
  'DUPLICATE_REQUEST_ID',
  'PREVIOUS_REQUEST_IN_PROGRESS',
  'ORDER_ALREADY_CAPTURED',
]

/** A request that PayPal judged and turned down moved no money. Of any other fault, nothing is known. */
export function refuseIfFinal(error: unknown): never {
  const [status, issue = 'no reason given'] = [statusOf(error), issueOf(error)]
  if (status === undefined) throw error
  if ([400, 403, 404, 422].includes(status) && !inconclusive.includes(issue))
    throw new Refusal('gateway_refused', `PayPal refused this (${issue.toLowerCase().replaceAll('_', ' ')}).`)
  throw new Error(`PayPal answered ${status}: ${issue}`)
}

/** Proves the credentials and the webhook's id with one call. */
export async function verifyWebhook(client: Connection, id: string): Promise<void> {
  await callDirectly(client, `/v1/notifications/webhooks/${encodeURIComponent(id)}`).catch(
    (error: unknown) => {
      const status = statusOf(error)
      if (status === 404) throw new Error('PayPal knows no webhook with this id for this app.')
      throw status ? new Error(`PayPal refused the client id and secret (${status}).`) : error
    },
  )
}

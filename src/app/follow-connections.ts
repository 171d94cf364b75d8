import { connectSmtp } from '#adapters/smtp/index.ts'
import { readConnections } from '#features/setup/server/index.ts'
import type { Platform, Ports } from '#platform/platform.ts'
import { connectionsChannel, type Connections, type ConnectionSettings } from '#platform/ports/connections.ts'
import type { Closer } from './closer.ts'
import type { Config } from './config.ts'

type ChosenPorts = Partial<Pick<Ports, 'mailer' | 'gateway' | 'paypal' | 'payouts'>>

function smtpUrl({ host, port, security, username, password }: ConnectionSettings['mail']): string {
  const login = username ? `${encodeURIComponent(username)}:${encodeURIComponent(password)}@` : ''
  return `${security === 'tls' ? 'smtps' : 'smtp'}://${login}${host.includes(':') ? `[${host}]` : host}:${port}`
}

async function connect({ mail, stripe, paypal }: Partial<ConnectionSettings>): Promise<ChosenPorts> {
  const ports: ChosenPorts = {}
  if (mail) ports.mailer = connectSmtp(smtpUrl(mail))
  if (stripe) {
    ports.gateway = (await import('#adapters/stripe/index.ts')).connectStripe({
      secretKey: stripe.secret_key,
      publishableKey: stripe.publishable_key,
      webhookSecret: stripe.webhook_secret,
      takesCardNumbers: false,
    })
  }
  if (paypal) {
    const { client_id: clientId, webhook_id: webhookId, secret, environment } = paypal
    const settings = { clientId, webhookId, secret, environment }
    ports.paypal = (await import('#adapters/paypal/index.ts')).connectPaypal(settings)
    ports.payouts = (await import('#adapters/paypal/payouts.ts')).connectPaypalPayouts(settings)
  }
  return ports
}

/** Keeps `ports` in step with the connections that are stored, whichever process stores them. */
export async function followConnections(
  config: Config,
  { database, secrets, log, ports }: Pick<Platform, 'database' | 'secrets' | 'log' | 'ports'>,
  closer: Closer,
): Promise<void> {
  const { mailer, gateway, paypal, payouts } = ports
  const fixedBy: Connections['fixedBy'] = (kind) => {
    if ({ mail: config.smtpUrl, stripe: config.stripe, paypal: config.paypal }[kind]) return 'environment'
    return kind !== 'mail' && config.gateway === 'sandbox' ? 'sandbox' : undefined
  }
  async function load(): Promise<void> {
    const stored = await readConnections(database.db, secrets)
    for (const kind of ['mail', 'stripe', 'paypal'] as const) if (fixedBy(kind)) stored[kind] = undefined
    Object.assign(ports, { mailer, gateway, paypal, payouts }, await connect(stored))
  }
  // One at a time, so that an older reading never lands after a newer one.
  let loading = Promise.resolve()
  const refresh = (): Promise<void> => (loading = loading.then(load, load))
  const hear = (): void =>
    void refresh().catch((err: unknown) => log.error({ err }, 'The stored connections could not be read'))

  ports.connections = {
    fixedBy,
    refresh,
    async verify(settings) {
      const tried = await connect(settings)
      await (tried.mailer ?? tried.gateway ?? tried.paypal)?.verify?.()
    },
  }
  closer.add(await database.listen(connectionsChannel, { onMessage: hear, onGap: hear }))
  await refresh()
}

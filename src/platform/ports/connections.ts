export interface ConnectionSettings {
  mail: { host: string; port: number; security: 'starttls' | 'tls'; username: string; password: string }
  stripe: { secret_key: string; publishable_key: string; webhook_secret: string }
  paypal: { client_id: string; secret: string; webhook_id: string; environment: 'live' | 'sandbox' }
}
export type ConnectionKind = keyof ConnectionSettings

/** Told whenever a stored connection changes. */
export const connectionsChannel = 'porthole_connections'

/** The mail server and the gateways, as far as an administrator may choose them while the portal runs. */
export interface Connections {
  /** Set where the environment has decided, which then comes before what is stored. */
  fixedBy(kind: ConnectionKind): 'environment' | 'sandbox' | undefined
  /** Signs in with settings that are not in use yet, and rejects with the reason if that fails. */
  verify(settings: Partial<ConnectionSettings>): Promise<void>
  /** Puts what is stored now behind this process's ports. */
  refresh(): Promise<void>
}

import type { CalendarDate } from '#shared/calendar.ts'

// The networks in front of a site. Every call can be repeated, and one that can never succeed rejects with `Refusal`.

export interface EdgeDay {
  day: CalendarDate
  bytes: number
  requests: number
}

interface EdgeNetwork {
  isSandbox: boolean
  purge(reference: string, signal?: AbortSignal): Promise<void>
  /** From the start of that day, in UTC. */
  readTraffic(reference: string, since: CalendarDate, signal?: AbortSignal): Promise<EdgeDay[]>
  /** One that is gone is no error. */
  remove(reference: string, signal?: AbortSignal): Promise<void>
}

export interface PullZone {
  /** Lower-case letters, digits and dashes. It finds the zone again. */
  name: string
  originUrl: string
  /** Also served from Asia and Oceania. */
  apac: boolean
  /** Only by HTTPS, under the network's own certificate. */
  sharedSsl: boolean
}

/** Serves a site's files under a host name of its own. */
export interface Cdn extends EdgeNetwork {
  publish(zone: PullZone, signal?: AbortSignal): Promise<{ reference: string; hostname: string }>
  find(name: string, signal?: AbortSignal): Promise<string | undefined>
}

export interface ProxyZone {
  reference: string
  /** The domain's registry names these name servers. */
  isActive: boolean
  nameServers: string[]
}

export interface ProxyConfiguration {
  /** As the portal's DNS keeps them. The zone holds these and no others. */
  records: { host: string; type: string; target: string; ttl: number; proxied: boolean }[]
  securityLevel: string
  alwaysHttps: boolean
  alwaysOnline: boolean
  /** The site has a certificate, so the way to it is encrypted too. */
  hasOriginTls: boolean
}

/** Cloudflare: it holds a domain's DNS, and passes its visitors on. */
export interface Cloudflare extends EdgeNetwork {
  findZone(domain: string, signal?: AbortSignal): Promise<ProxyZone | undefined>
  addZone(domain: string, signal?: AbortSignal): Promise<ProxyZone>
  configure(reference: string, configuration: ProxyConfiguration, signal?: AbortSignal): Promise<void>
}

/** Each is absent unless configured. */
export interface Edge {
  cdn?: Cdn | undefined
  cloudflare?: Cloudflare | undefined
}

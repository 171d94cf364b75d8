import { get as getPlain } from 'node:http'
import { get as getSecure } from 'node:https'
import { originOf, type WebPorts } from '../../site-addresses.ts'
import type { Site } from '../host-context.ts'

/** nginx leaves this visitor out of the access log, when it comes from the host itself. */
export const PROBE_AGENT = 'uptime-check'
const AT_ONCE = 16
const ROUND_SECONDS = 200

/** What this host's web server answers a visitor of the site, or 0. No redirect is followed. */
export function requestPage(ports: WebPorts, { state }: Pick<Site, 'state'>, path: string): Promise<number> {
  const url = new URL(originOf(state, state.domains[0] ?? '', ports))
  const [get, port] = url.protocol === 'https:' ? [getSecure, ports.httpsPort] : [getPlain, ports.httpPort]
  const options = {
    ...{ host: '127.0.0.1', port, path, agent: false, signal: AbortSignal.timeout(15_000) },
    headers: { host: url.host, 'user-agent': PROBE_AGENT },
    auth: state.httpUser && `${state.httpUser.username}:${state.httpUser.password}`,
    servername: url.hostname,
    rejectUnauthorized: false,
  }
  return new Promise((resolve) => {
    get(options, (response) => {
      response.on('error', () => {}).once('close', () => resolve(response.statusCode ?? 0))
      response.resume()
    }).on('error', () => resolve(0))
  })
}

/** A site that the host does not have gives no answer. */
export async function probeSites(
  ports: WebPorts,
  sites: (Pick<Site, 'state'> | undefined)[],
): Promise<(number | null)[]> {
  const statuses = sites.map((): number | null => null)
  const [waiting, end] = [sites.entries(), Date.now() + ROUND_SECONDS * 1000]
  async function work(): Promise<void> {
    for (const [index, site] of waiting)
      if (Date.now() < end) statuses[index] = site ? await requestPage(ports, site, '/') : 0
  }
  await Promise.all(Array.from({ length: AT_ONCE }, work))
  return statuses
}

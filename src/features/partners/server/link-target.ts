export interface OwnSites {
  /** The origin of the brand's portal. */
  portal: string
  /** Its other host names, reached by HTTPS. */
  hosts: readonly string[]
}

export const shopPath = '/shop'

/**
 * What to store for a typed address: a path for the portal, so that it survives a move, and a URL for another
 * of the brand's sites. Undefined for anywhere else.
 */
export function ownTarget(typed: string, { portal, hosts }: OwnSites): string | undefined {
  if (typed === '') return shopPath
  const url = URL.parse(/^(\/|[a-z]+:\/\/)/i.test(typed) ? typed : `https://${typed}`, portal)
  if (!url || url.username || url.password || !/^https?:$/.test(url.protocol)) return undefined
  const rest = url.pathname.replace(/^\/+/, '/') + url.search + url.hash
  // A link to another link would hand its visitors on, or go round for ever.
  if (url.host === new URL(portal).host) return /^\/(r|%72)\//i.test(rest) ? undefined : rest
  return hosts.includes(url.host) ? `https://${url.host}${rest}` : undefined
}

/** Judged again at each visit, since the brand may have given a site up. */
export function targetUrl(target: string, sites: OwnSites): string {
  return new URL(ownTarget(target, sites) ?? shopPath, sites.portal).href
}

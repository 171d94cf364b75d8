import type { MailState } from '#platform/ports/web-host-mail.ts'
import type { SiteState } from '#platform/ports/web-host.ts'

export type MailSite = Pick<SiteState, 'key' | 'domains' | 'suspended' | 'tls'> & { mail: MailState }

/** Postfix hands Dovecot only the addresses under this name, and takes no customer's domain for its own. */
export const STORE_DOMAIN = 'mailbox.invalid'

export function storeAddress(site: MailSite, name: string): string {
  return `${name}@${site.key}.${STORE_DOMAIN}`
}

export function isStoreAddress(address: string): boolean {
  return partsOf(address).domain.endsWith(`.${STORE_DOMAIN}`)
}

/** `Info+news@Example.com.` is `info` at `example.com`. */
export function partsOf(address: string): { name: string; domain: string } {
  const [, name = '', domain = ''] = /^([^+@]*)[^@]*@([^@]+?)\.?$/.exec(address.toLowerCase()) ?? []
  return { name, domain }
}

export function maySendAs(site: MailSite, address: string): boolean {
  return site.domains.includes(partsOf(address).domain)
}

export function takesMailFor(site: MailSite, address: string): boolean {
  return site.mail.localDelivery && site.domains.includes(partsOf(address).domain)
}

/**
 * Where an address leads, as one site sees it. Only that site's own domains are looked into: anyone can type a
 * domain, so another site's is reached through its MX records like the rest of the world.
 */
export function destinations(site: MailSite, address: string, seen = new Set<string>()): string[] {
  if (!takesMailFor(site, address)) return isStoreAddress(address) ? [] : [address]
  const { name } = partsOf(address)
  if (seen.has(name)) return []
  seen.add(name)
  const { boxes, aliases, responders } = site.mail
  const responder = responders.find((one) => one.name === name)
  const onward = [...(aliases.find((one) => one.name === name)?.members ?? []), ...(responder?.copies ?? [])]
  const stored = responder || boxes.some((one) => one.name === name) ? [storeAddress(site, name)] : []
  return [...new Set([...stored, ...onward.flatMap((member) => destinations(site, member, seen))])]
}

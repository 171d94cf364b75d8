import { parse } from 'tldts'
import { readDomain, toAsciiName } from '#shared/domain-name.ts'

export interface Name {
  /** In punycode, as the ending is. */
  label: string
  tld: string | undefined
}

/** Only punycode may have hyphens in the third and fourth place (RFC 5891). */
export const isRegistrable = (label: string): boolean =>
  /^(?!-)[a-z0-9-]{1,63}(?<!-)$/.test(label) && (label.slice(2, 4) !== '--' || label.startsWith('xn--'))

/** The part of a name that a registry sells. An ending on sale wins over a shorter public suffix. */
export function splitName(domain: string, tlds: readonly string[]): Name {
  const endings = [parse(domain).publicSuffix ?? '', ...tlds].filter((tld) => domain.endsWith(`.${tld}`))
  const tld = endings.sort((one, other) => other.length - one.length)[0]
  return { label: (tld ? domain.slice(0, -tld.length - 1) : domain).split('.').at(tld ? -1 : 0) ?? '', tld }
}

/** Reads a business's name, a domain, a URL or a mail address. */
export function readSearch(typed: string, tlds: readonly string[]): Name | undefined {
  const text = typed
    .normalize('NFKC')
    .replace(/[\s\u200b\ufeff'’"“”<>,&!]/g, '')
    .replace(/^[^/]*@/, '')
  const domain = readDomain(text)
  const name = domain ? splitName(domain, tlds) : { label: toAsciiName(text) ?? '', tld: undefined }
  return isRegistrable(name.label) ? name : undefined
}

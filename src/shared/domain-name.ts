import * as z from 'zod'

const label = /^(?!-)[a-z0-9_-]{1,63}(?<!-)$/

/** Lower-case punycode without a final dot, or undefined for what is no name. Underscores pass, as in `_dmarc`. */
export function toAsciiName(typed: string): string | undefined {
  const text = typed.trim().replace(/[.。]$/, '')
  if (text.length > 1000 || /[\s/\\:@?#%[\]]/.test(text)) return undefined
  try {
    // The ending keeps a name of digits from being read as an IP address.
    const name = new URL(`http://${text}.x`).hostname.slice(0, -2)
    return name.length <= 253 && name.split('.').every((part) => label.test(part)) ? name : undefined
  } catch {
    return undefined
  }
}

/** A domain as people type or paste it: in capitals, as a URL, with a final dot, in any script. */
export function readDomain(typed: string): string | undefined {
  const host = typed
    .replace(/[\u200b\ufeff]/g, '')
    .trim()
    .replace(/^[a-z]+:\/\//i, '')
    .replace(/(:\d+)?([/?#].*)?$/s, '')
  const name = toAsciiName(host)
  return name && /\.[a-z][a-z0-9-]+$/.test(name) && !name.includes('_') ? name : undefined
}

const domainError = 'Enter a domain like example.com'

export const domainField = z
  .string({ error: domainError })
  .max(2000, domainError)
  .transform((typed) => readDomain(typed) ?? '')
  .pipe(z.string().min(1, domainError))

export function isWithin(name: string, domain: string): boolean {
  return name === domain || name.endsWith(`.${domain}`)
}

/** Whether a certificate for `names` is good for a domain. A wildcard stands for exactly one label. */
export function namesCover(names: readonly string[], domain: string): boolean {
  return names.includes(domain) || names.includes(domain.replace(/^[^.]+/, '*'))
}

const hostnameError = 'Enter a name like web-1 or web.example.com, of letters, digits and hyphens'

/** A machine's name, with or without a domain. Linux allows it 64 characters. */
export const hostnameField = z
  .string({ error: hostnameError })
  .transform((typed) => toAsciiName(typed) ?? '')
  .pipe(
    z
      .string()
      .regex(/^[^_]+$/, hostnameError)
      .max(64, 'Use at most 64 characters'),
  )

import ipaddr from 'ipaddr.js'

/** Only the four-part decimal form: `010.1` means different things to different programs. */
export function readIpv4(typed: string): string | undefined {
  return ipaddr.IPv4.isValidFourPartDecimal(typed.trim()) ? typed.trim() : undefined
}

/** In the short form of RFC 5952. An IPv4 address in disguise, or one with a zone, is refused. */
export function readIpv6(typed: string): string | undefined {
  const text = typed.trim().replace(/^\[(.*)\]$/, '$1')
  if (/[%.]/.test(text) || !ipaddr.IPv6.isValid(text)) return undefined
  const address = ipaddr.IPv6.parse(text)
  return address.isIPv4MappedAddress() ? undefined : address.toRFC5952String()
}

export function readIp(typed: string): string | undefined {
  return readIpv4(typed) ?? readIpv6(typed)
}

export function isPublicAddress(address: string): boolean {
  const parsed = ipaddr.process(address)
  const isGlobal = parsed.kind() === 'ipv4' || parsed.match(ipaddr.parseCIDR('2000::/3'))
  return isGlobal && parsed.range() === 'unicast'
}

/** Where an address's PTR record goes: its name, in the zone of its /24 or /64. */
export function reverseName(ip: string): { host: string; zone: string } {
  const address = ipaddr.parse(ip)
  const bytes = address.toByteArray()
  const [labels, hostLabels] =
    address.kind() === 'ipv4'
      ? [[...bytes.reverse(), 'in-addr.arpa'], 1]
      : [
          [
            ...bytes.reverse().flatMap((byte) => [byte & 15, byte >> 4].map((half) => half.toString(16))),
            'ip6.arpa',
          ],
          16,
        ]
  return { host: labels.join('.'), zone: labels.slice(hostLabels).join('.') }
}

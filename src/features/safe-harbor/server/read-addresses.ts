import { isIP } from 'node:net'
import ipaddr from 'ipaddr.js'
import { invalid } from '#shared/api/errors.ts'
import { mostBlockedNetworks } from '#shared/safe-harbor.ts'

export interface Blocked {
  /** In its usual spelling. */
  address: string
  networks: string[]
}

interface Address {
  value: bigint
  bits: number
}

/** Wider than any one provider's, and so a slip that would shut out most visitors. */
const widestPrefix = (bits: number): number => (bits === 32 ? 8 : 16)
const sizeOf = (bits: number, prefix: number): bigint => 1n << BigInt(bits - prefix)

function refuse(text: string, fault: (typed: string) => string): never {
  throw invalid({ address: fault(text.slice(0, 100)) })
}

function readAddress(text: string, whole: string): Address {
  const bare = text.replace(/^\[(.*)\]$/, '$1')
  if (!isIP(bare) || bare.includes('%'))
    refuse(
      whole,
      (typed) =>
        `“${typed}” is not an address, a network like 203.0.113.0/24 or a range like 203.0.113.5-203.0.113.9`,
    )
  const bytes = Buffer.from(ipaddr.process(bare).toByteArray())
  return { value: BigInt(`0x${bytes.toString('hex')}`), bits: bytes.length * 8 }
}

function spell(value: bigint, bits: number): string {
  return ipaddr.fromByteArray([...Buffer.from(value.toString(16).padStart(bits / 4, '0'), 'hex')]).toString()
}

/** The first and the last address of what was typed. */
function readSpan(text: string): [Address, Address] {
  const stars = /^\d[\d.]*((?:\.\*){1,3})$/.exec(text)?.[1]
  const plain = stars ? `${text.replaceAll('*', '0')}/${32 - stars.length * 4}` : text
  const [, base = '', length] = /^([^/]+)\/(\d{1,3})$/.exec(plain) ?? []
  if (length) {
    const { value, bits } = readAddress(base, text)
    if (Number(length) > bits) refuse(text, (typed) => `“${typed}” has a prefix longer than ${bits}`)
    const size = sizeOf(bits, Number(length))
    const first = value - (value % size)
    return [
      { value: first, bits },
      { value: first + size - 1n, bits },
    ]
  }
  const [from = '', ...rest] = plain.split('-')
  const to = rest.length > 0 ? rest.join('-') : from
  // 203.0.113.5-9
  return [
    readAddress(from, text),
    readAddress(/^\d+$/.test(to) && isIP(from) === 4 ? from.replace(/\d+$/, to) : to, text),
  ]
}

function readEntry(text: string): Blocked {
  const [{ value: first, bits }, { value: last, bits: lastBits }] = readSpan(text)
  if (bits !== lastBits) refuse(text, (typed) => `“${typed}” mixes IPv4 and IPv6`)
  if (last < first) refuse(text, (typed) => `“${typed}” ends before it starts`)
  const widest = widestPrefix(bits)
  if (last - first >= sizeOf(bits, widest))
    refuse(text, (typed) => `“${typed}” is wider than a /${widest}, and would shut out too many`)
  const networks = []
  for (let start = first; start <= last;) {
    let prefix = widest
    while (start % sizeOf(bits, prefix) !== 0n || start + sizeOf(bits, prefix) - 1n > last) prefix += 1
    networks.push(`${spell(start, bits)}/${prefix}`)
    start += sizeOf(bits, prefix)
  }
  const range = networks.length > 1 ? `${spell(first, bits)}-${spell(last, bits)}` : networks.join('')
  return { address: first === last ? spell(first, bits) : range, networks }
}

export function requireRoom(networkCount: number): void {
  if (networkCount > mostBlockedNetworks)
    throw invalid({
      address: `A blacklist holds at most ${mostBlockedNetworks} networks. A range counts as several`,
    })
}

/** Entries are parted by lines, spaces, commas, semicolons or a CSV file's quotes, and `#` starts a comment. */
export function readAddresses(text: string): Blocked[] {
  const words = text
    .replace(/#.*/g, '')
    .replace(/[^\S\n]+/g, ' ')
    .replace(/ ?[-–] ?/g, '-')
    .split(/[\s,;"]+/)
    .filter(Boolean)
  if (words.length === 0) throw invalid({ address: 'Enter at least one address' })
  const entries = new Map<string, Blocked>()
  let networkCount = 0
  for (const word of new Set(words)) {
    const entry = readEntry(word)
    entries.set(entry.address, entry)
    networkCount += entry.networks.length
    requireRoom(networkCount)
  }
  return [...entries.values()]
}

import type { RecordBatchParams } from 'cloudflare/resources/dns/records'
import type { ProxyConfiguration } from '#platform/ports/edge.ts'
import { hashToken } from '#platform/secrets.ts'

type Wanted = ProxyConfiguration['records'][number]

/** Cloudflare rewrites names and quotes, so a record is known again by this, in its comment. */
export const markOf = (record: Wanted): string =>
  `porthole ${hashToken(JSON.stringify([record.host, record.type, record.target, record.ttl, record.proxied])).slice(0, 32)}`

function toCloudflare(record: Wanted): NonNullable<RecordBatchParams['posts']>[number] {
  const { host: name, type, target, proxied } = record
  // 1 is "automatic", the only one that a proxied record has. Others are from a minute to a day.
  const ttl = proxied ? 1 : Math.min(Math.max(record.ttl, 60), 86_400)
  const common = { name, ttl, comment: markOf(record) }
  const [first = '', second = '', ...rest] = target.split(' ')
  switch (type) {
    case 'A':
    case 'AAAA':
      return { ...common, type, content: target, proxied }
    case 'MX':
      return { ...common, type, priority: Number(first), content: second }
    case 'NS':
      return { ...common, type, content: target }
    case 'TXT':
      return { ...common, type, content: target }
    case 'SRV': {
      const data = { priority: Number(first), weight: Number(second), port: Number(rest[0]), target: rest[1] }
      return { ...common, type, data }
    }
    case 'CAA':
      return {
        ...common,
        type,
        data: { flags: Number(first), tag: second, value: rest.join(' ').slice(1, -1) },
      }
    // An ALIAS too: Cloudflare flattens a CNAME at the top of a zone.
    default:
      return { ...common, type: 'CNAME', content: target, proxied }
  }
}

/** On the free plan, deletions and additions together. */
const largestBatch = 200

/**
 * A batch is one transaction, and deletes first. Names that go come first, to make room in the zone. Each other name's
 * changes lie side by side, so that a changed record is absent only where two batches meet.
 */
export function* inBatches(
  stale: { id: string; name: string }[],
  missing: Wanted[],
): Generator<Pick<RecordBatchParams, 'deletes' | 'posts'>> {
  const hosts = new Set(missing.map(({ host }) => host))
  const changes = [
    ...stale.map(({ id, name }) => ({ order: hosts.has(name) ? name : '', deletes: [{ id }], posts: [] })),
    ...missing.map((record) => ({ order: record.host, deletes: [], posts: [toCloudflare(record)] })),
  ].sort((one, other) => one.order.localeCompare(other.order))
  for (let start = 0; start < changes.length; start += largestBatch) {
    const batch = changes.slice(start, start + largestBatch)
    yield { deletes: batch.flatMap(({ deletes }) => deletes), posts: batch.flatMap(({ posts }) => posts) }
  }
}

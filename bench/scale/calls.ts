import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { Closer } from '#app/closer.ts'
import { load, type Request } from './load.ts'
import { ownQueries, recordQueries } from './record-queries.ts'
import { firstId } from './seed.ts'
import { percentile, signIn, startServer, type Size, type Stage } from './stage.ts'

const sampled = 200
const rounds = 3
const connections = 8

const calls: Record<string, (n: number) => string> = {
  'invoices, list': () => '/api/v1/invoice',
  'invoice, detail': (n) => `/invoice/${n * 10}`,
  'sites, list': () => '/api/v1/site',
  'site, detail': (n) => `/api/v1/site/${n}`,
  'services, list': () => '/api/v1/service',
  'service, detail': (n) => `/api/v1/service/${n}`,
  'DNS zones, list': () => '/api/v1/dns/zone',
  'tickets, list': () => '/api/v1/ticket',
}

/** Each call's requests, by customers from all over the database. */
export async function sampleRequests(stage: Stage): Promise<[string, Request[]][]> {
  const customers = []
  for (let index = 0; index < sampled; index += 1) {
    const n = firstId + 1 + Math.floor((index * (stage.clients - 1)) / sampled)
    customers.push({ n, authorization: await signIn(stage, n, n) })
  }
  const all = customers
  return Object.entries(calls).map(([name, path]) => [
    name,
    all.map(({ n, authorization }) => ({ path: path(n), authorization })),
  ])
}

/** Requests a second beside the yardstick's. They take turns, so that a busy moment hits them alike. */
export async function measureThroughput({ stage, api }: Size, closer: Closer): Promise<void> {
  const samples = await sampleRequests(stage)
  const recorded = []
  for (const request of samples.flatMap(([, requests]) => requests))
    recorded.push(ownQueries((await recordQueries(stage.portal, request)).queries))
  const file = join(stage.folder, 'queries.json')
  await writeFile(file, JSON.stringify(recorded))
  const bare = await startServer(['--import', 'tsx', 'bench/scale/bare-server.ts', file], stage.env, closer)

  // Node.js takes some thousand calls to compile what they run through.
  await load(
    api.port,
    samples.flatMap(([, requests]) => requests),
    20,
    connections,
  )
  await load(
    bare.port,
    recorded.map((_, index) => ({ path: `/plain/${index}`, authorization: '' })),
    10,
    connections,
  )

  const rows = []
  for (const [place, [call, requests]] of samples.entries()) {
    const asBare = (how: string): Request[] =>
      requests.map((one, index) => ({ ...one, path: `/${how}/${place * sampled + index}` }))
    const runs = [
      [api.port, requests],
      [bare.port, asBare('plain')],
      [bare.port, asBare('prepared')],
    ] as const
    const rates: number[][] = [[], [], []]
    // The first round warms up.
    for (let round = 0; round <= rounds; round += 1) {
      for (const [index, [port, list]] of runs.entries()) {
        const { length } = await load(port, list, 1, connections)
        if (round > 0) rates[index]?.push(length)
      }
    }
    const [ours = 0, plain = 0, prepared = 0] = rates.map((rate) => percentile(rate, 0.5))
    const shareOf = (other: number): string => `${Math.round((100 * ours) / other)}%`
    rows.push({
      call,
      ours,
      bare: plain,
      share: shareOf(plain),
      'bare, prepared': prepared,
      'share of that': shareOf(prepared),
    })
  }
  console.table(rows)
}

/** The 95th percentile in milliseconds at each size, in turns too. */
export async function measureLatency(sizes: readonly Size[]): Promise<void> {
  const samples = await Promise.all(sizes.map(({ stage }) => sampleRequests(stage)))
  for (const [index, { api }] of sizes.entries())
    await load(api.port, samples[index]?.flatMap(([, requests]) => requests) ?? [], 10, connections)
  const rows = []
  for (const [place, call] of Object.keys(calls).entries()) {
    const results = sizes.map((): number[] => [])
    for (let round = 0; round <= rounds; round += 1) {
      for (const [index, { api }] of sizes.entries()) {
        const times = await load(api.port, samples[index]?.[place]?.[1] ?? [], 1, connections)
        if (round > 0) results[index]?.push(percentile(times, 0.95))
      }
    }
    rows.push({
      call,
      ...Object.fromEntries(
        sizes.map(({ stage }, index) => [`p95 at ${stage.clients}`, percentile(results[index] ?? [], 0.5)]),
      ),
    })
  }
  console.table(rows)
}

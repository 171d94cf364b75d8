// npm run bench -- [--clients 100000] [--only PART,PART] [--keep FOLDER] [--minutes 10]. See docs/performance.md.
import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { Closer } from '#app/closer.ts'
import { startDemo } from '#test/support/demo-process.ts'
import { runSql, startPostgres } from '#test/support/postgres.ts'
import { measureBrowser } from './browser.ts'
import { measureLatency, measureThroughput, sampleRequests } from './calls.ts'
import { measureEveryRead, measureSearch } from './every-read.ts'
import { measureFirstSite } from './first-site.ts'
import { load } from './load.ts'
import { measureRenewals } from './renewals.ts'
import { builtCommand, megabytesOf, openStage, startServer, type Size } from './stage.ts'
import { measureStreams } from './streams.ts'

const text = { type: 'string' } as const
const { values } = parseArgs({ options: { clients: text, only: text, keep: text, minutes: text } })
const smallest = 10_000
const largest = Number(values.clients ?? smallest)
if (!Number.isInteger(largest) || largest < smallest)
  throw new Error(`--clients must be at least ${smallest}`)

async function measureMemory({ stage, api }: Size): Promise<void> {
  const requests = (await sampleRequests(stage)).flatMap(([, list]) => list)
  const rows = []
  while (rows.length < Number(values.minutes ?? 10))
    rows.push({ requests: (await load(api.port, requests, 60, 8)).length, MB: megabytesOf(api.child) })
  console.table(rows)
}

const closer = new Closer()
for (const signal of ['SIGINT', 'SIGTERM'])
  process.once(signal, () => void closer.close().finally(() => process.exit(1)))
try {
  const folder = await mkdtemp(join(tmpdir(), 'porthole-bench-'))
  closer.add(() => rm(folder, { recursive: true, force: true }))
  const postgres = await startPostgres({
    keptIn: values.keep,
    tuning: ['shared_buffers=1GB', 'max_wal_size=4GB', 'random_page_cost=1.1'],
  })
  closer.add(() => postgres.stop())

  const opened = new Map<number, Size>()
  async function size(clients = largest): Promise<Size> {
    const known = opened.get(clients)
    if (known) return known
    const stage = await openStage(postgres, clients, folder, closer)
    const api = await startServer([builtCommand, 'serve', '--no-worker'], stage.env, closer)
    opened.set(clients, { stage, api })
    return { stage, api }
  }
  const sizes = async (): Promise<Size[]> => [
    ...(largest > smallest ? [await size(smallest)] : []),
    await size(),
  ]

  async function withDemo(localHost: boolean, measure: (url: string) => Promise<void>): Promise<void> {
    const name = `demo_${Date.now()}`
    await postgres.createDatabase(name)
    closer.add(() => runSql(postgres.url('postgres'), `drop database ${name}`))
    const demo = await startDemo({ localHost, env: { DATABASE_URL: postgres.url(name) } })
    await measure(demo.url).finally(() => demo.stop())
  }

  const parts: Record<string, () => Promise<void>> = {
    throughput: async () => measureThroughput(await size(), closer),
    latency: async () => measureLatency(await sizes()),
    reads: async () => measureEveryRead(await size()),
    search: async () => measureSearch(await size()),
    streams: async () => measureStreams(await size()),
    async renewals() {
      const rows = []
      for (const { stage } of await sizes()) rows.push(await measureRenewals(stage))
      console.table(rows)
    },
    memory: async () => measureMemory(await size()),
    browser: () => withDemo(false, measureBrowser),
    'first-site': () => withDemo(true, measureFirstSite),
  }
  for (const name of values.only?.split(',') ?? Object.keys(parts)) {
    const part = parts[name]
    if (!part) throw new Error(`--only takes: ${Object.keys(parts).join(', ')}`)
    console.log(`\n${name}`)
    await part()
  }
} finally {
  await closer.close()
}

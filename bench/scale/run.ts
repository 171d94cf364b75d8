// npm run bench -- [--clients 100000] [--only PART,PART] [--keep FOLDER] [--minutes 10]. See docs/performance.md.
import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { Closer } from '#app/closer.ts'
import { startPostgres } from '#test/support/postgres.ts'
import { measureLatency, measureThroughput, sampleRequests } from './calls.ts'
import { measureEveryRead, measureSearch } from './every-read.ts'
import { load } from './load.ts'
import { measureRenewals } from './renewals.ts'
import { builtCommand, megabytesOf, openStage, startServer, type Server, type Stage } from './stage.ts'
import { measureStreams } from './streams.ts'

const text = { type: 'string' } as const
const { values } = parseArgs({ options: { clients: text, only: text, keep: text, minutes: text } })
const smallest = 10_000
const largest = Number(values.clients ?? smallest)
if (!Number.isInteger(largest) || largest < smallest)
  throw new Error(`--clients must be at least ${smallest}`)

async function measureMemory(stage: Stage, api: Server): Promise<void> {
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
  const open = async (clients: number): Promise<{ stage: Stage; api: Server }> => {
    const stage = await openStage(postgres, clients, folder, closer)
    return { stage, api: await startServer([builtCommand, 'serve', '--no-worker'], stage.env, closer) }
  }
  const sizes = largest > smallest ? [await open(smallest)] : []
  const { stage, api } = await open(largest)
  sizes.push({ stage, api })

  const parts: Record<string, () => Promise<void>> = {
    throughput: () => measureThroughput(stage, api, closer),
    latency: () => measureLatency(sizes),
    reads: () => measureEveryRead(stage, api),
    search: () => measureSearch(stage, api),
    streams: () => measureStreams(stage, api),
    async renewals() {
      const rows = []
      for (const size of sizes) rows.push(await measureRenewals(size.stage))
      console.table(rows)
    },
    memory: () => measureMemory(stage, api),
  }
  for (const name of values.only?.split(',') ?? Object.keys(parts)) {
    const part = parts[name]
    if (!part) throw new Error(`--only takes: ${Object.keys(parts).join(', ')}`)
    console.log(`\n${name}, with ${largest} clients`)
    await part()
  }
} finally {
  await closer.close()
}

import { sql } from 'kysely'
import * as z from 'zod'
import { changesData, fillPath, type Endpoint } from '#shared/api/endpoint.ts'
import type { Request } from './load.ts'
import { ownQueries, recordQueries } from './record-queries.ts'
import { agencyId, firstId } from './seed.ts'
import { percentile, signIn, signInAsStaff, type Server, type Size, type Stage } from './stage.ts'

async function timesOf({ port }: Server, { path, authorization }: Request, count: number): Promise<number[]> {
  const times = []
  while (times.length < count) {
    const start = performance.now()
    const reply = await fetch(`http://127.0.0.1:${port}${path}`, { headers: { authorization } })
    await reply.arrayBuffer()
    if (!reply.ok) return []
    times.push(performance.now() - start)
    if (performance.now() - start > 2000) break
  }
  return times
}

/** The path of a call for a row of that customer's, if they have one. */
async function pathFor(
  { portal }: Stage,
  { path, params, owner }: Endpoint,
  clientId: number,
): Promise<string | undefined> {
  if (!params) return path
  if (Object.keys(params.shape).join() !== 'id') return undefined
  if (typeof owner !== 'object') return fillPath(path, { id: clientId })
  const { rows } = await sql<{
    id: unknown
  }>`select ${sql.ref(owner.column ?? 'id')} as id from ${sql.table(owner.table)}
    where client_id = ${clientId} limit 1`.execute(portal.platform.database.db)
  return rows[0] && fillPath(path, rows[0])
}

/** Makes every call that only reads, as a customer, the agency and staff. It names the slowest, and lists whose queries grow. */
export async function measureEveryRead({ stage, api }: Size): Promise<void> {
  const reads = stage.portal.routes
    .map(({ endpoint }) => endpoint)
    .filter((one) => one.method === 'GET' && !changesData(one) && !one.download)
  const callers = [
    { who: 'customer', id: firstId + 7, authorization: await signIn(stage, firstId + 7, firstId + 7) },
    { who: 'agency', id: agencyId, authorization: await signIn(stage, agencyId, agencyId) },
    { who: 'staff', id: agencyId, authorization: await signInAsStaff(stage) },
  ]
  const [rows, growing] = [[{ call: '', who: '', ms: 0 }], new Array<string>()]
  let lists = 0
  for (const { who, id, authorization } of callers) {
    for (const endpoint of reads.filter(({ access }) => (access.kind === 'staff') === (who === 'staff'))) {
      const path = await pathFor(stage, endpoint, id)
      const times = path ? await timesOf(api, { path, authorization }, 3) : []
      if (times.length === 0) continue
      rows.push({ call: endpoint.name, who, ms: Math.round(percentile(times, 0.5)) })
      if (!endpoint.list) continue
      const page = (size: number): ReturnType<typeof recordQueries> =>
        recordQueries(stage.portal, { path: `${path}?pageSize=${size}`, authorization })
      const [one, many] = [await page(1), await page(100)]
      if (z.object({ data: z.array(z.unknown()).min(2) }).safeParse(JSON.parse(many.body)).error) continue
      lists += 1
      const counts = [one, many].map(({ queries }) => ownQueries(queries).length)
      if (counts[0] !== counts[1]) growing.push(`${endpoint.name}: ${counts.join(' and ')}`)
    }
  }
  console.log(
    `${rows.length - 1} reads, the median in ${percentile(
      rows.map(({ ms }) => ms),
      0.5,
    )} ms. The slowest:`,
  )
  console.table(rows.toSorted((one, other) => other.ms - one.ms).slice(0, 20))
  console.log(
    `Of ${lists} lists with several rows, these make more queries for 100 rows than for 1:`,
    growing,
  )
}

export async function measureSearch({ stage, api }: Size): Promise<void> {
  const [staff, agency] = [await signInAsStaff(stage), await signIn(stage, agencyId, agencyId)]
  const rows = []
  for (const text of [
    'smith',
    'Maria Novak',
    'ma',
    'example',
    'user5432@mail12.example',
    'shop7777.example',
    'B-15432',
    '5432',
    'shop',
    'nobody at all',
  ]) {
    const [ofStaff, ofAgency] = [
      await timesOf(api, { path: `/api/v1/staff/client?match[text]=${text}`, authorization: staff }, 15),
      await timesOf(api, { path: `/api/v1/search?q=${text}`, authorization: agency }, 15),
    ]
    rows.push({
      text,
      'staff, median': percentile(ofStaff, 0.5),
      'staff, p95': percentile(ofStaff, 0.95),
      "agency's Cmd+K, median": percentile(ofAgency, 0.5),
      "agency's, p95": percentile(ofAgency, 0.95),
    })
  }
  console.table(rows)
}

import Fastify, { type FastifyInstance } from 'fastify'
import { sql } from 'kysely'
import { collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client'
import type { Platform } from '#platform/platform.ts'
import type { Closer } from '../closer.ts'

/** Read from the database at each scrape, so every process reports the same. */
const backlog = {
  jobs_due: 'Jobs that could run now and wait for a worker',
  jobs_longest_wait_seconds: 'How long the oldest of those has waited',
  jobs_failed: 'Jobs that gave up',
  tasks_unfinished: 'Tasks that are pending or running',
  mail_unsent: 'Mail that waits in the outbox',
  payments_pending: 'Payments whose outcome is not known yet',
}

async function readBacklog(platform: Platform): Promise<Record<string, number> | undefined> {
  const now = platform.clock.now()
  const { rows } = await sql<Record<keyof typeof backlog, number>>`
    select count(*) as jobs_due,
      coalesce(extract(epoch from ${now}::timestamptz - min(run_at)), 0)::bigint as jobs_longest_wait_seconds,
      (select count(*) from jobs where failed_at is not null) as jobs_failed,
      (select count(*) from tasks where status in ('pending', 'running')) as tasks_unfinished,
      (select count(*) from outbox where sent_at is null) as mail_unsent,
      (select count(*) from payments where status = 'pending') as payments_pending
    from jobs where failed_at is null and lease is null and run_at <= ${now}`.execute(platform.database.db)
  return rows[0]
}

/** Prometheus's `/metrics`, on a port of its own so that it is never public by way of the portal's. */
export async function serveMetrics(
  portal: { platform: Platform; server: FastifyInstance },
  address: { host: string; port: number },
  closer: Closer,
): Promise<void> {
  const registry = new Registry()
  const registers = [registry]
  collectDefaultMetrics({ register: registry })
  const requests = new Histogram({
    name: 'porthole_request_seconds',
    help: 'Time to answer a call',
    labelNames: ['method', 'route', 'status'],
    buckets: [0.01, 0.05, 0.25, 1, 5],
    registers,
  })
  portal.server.addHook('onResponse', ({ method, routeOptions }, { statusCode, elapsedTime }, done) => {
    const status = `${Math.floor(statusCode / 100)}xx`
    requests.observe({ method, route: routeOptions.url ?? 'other', status }, elapsedTime / 1000)
    done()
  })
  const isUp = new Gauge({ name: 'porthole_database_up', help: 'Whether the database answers', registers })
  const gauges = Object.entries(backlog).map(
    ([name, help]) => [name, new Gauge({ name: `porthole_${name}`, help, registers })] as const,
  )

  const server = Fastify({ forceCloseConnections: true })
  server.get('/metrics', async (_, reply) => {
    const values = await readBacklog(portal.platform).catch(() => undefined)
    isUp.set(values ? 1 : 0)
    for (const [name, gauge] of gauges) gauge.set(values?.[name] ?? NaN)
    return reply.type(registry.contentType).send(await registry.metrics())
  })
  closer.add(() => server.close())
  await server.listen(address)
}

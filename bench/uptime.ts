// One round of uptime checks over 100,000 sites on 200 hosts. The hosts answer at once, so this is the portal's share.
// Usage: [DATABASE_URL=<an empty database>] npx tsx bench/uptime.ts
import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { sql } from 'kysely'
import { Closer } from '#app/closer.ts'
import { readConfig } from '#app/config.ts'
import { openDemo } from '#app/demo/open-demo.ts'
import { uptime } from '#features/uptime/server/index.ts'
import { systemWork } from '#platform/work.ts'

const [hosts, each] = [200, 500]
const data = await mkdtemp(join(tmpdir(), 'porthole-bench-'))
const closer = new Closer()
closer.add(() => rm(data, { recursive: true, force: true }))
try {
  const { platform, worker } = await openDemo(readConfig('demo', process.env, { data }), closer)
  const { db } = platform.database
  await worker.drain()
  // Other schedules would fall due for these sites too, which no host has.
  await db.deleteFrom('jobs').execute()
  let probed = 0
  platform.ports.webHost({ driver: 'sandbox' }).probeSites = (keys) => {
    probed += keys.length
    return Promise.resolve(keys.map(() => 200))
  }
  await sql`
    with added as (
      insert into hosts (name, location_id, driver, sealed_address, ip, http_port, temp_domain_suffix, php_versions, installers, capacity)
      select 'bench-' || n, location_id, driver, sealed_address, ip, http_port, temp_domain_suffix, php_versions, installers, capacity
      from (select * from hosts limit 1) model, generate_series(1, ${hosts}::integer) n returning id)
    insert into sites (client_id, service_id, host_id, app_id, key, nickname, temp_domain, state, php_version, admin_email)
    select client_id, service_id, added.id, app_id, name, 'Bench', name || '.localhost', 'stable', php_version, admin_email
    from (select * from sites order by id limit 1) model, added, generate_series(1, ${each}::integer) n,
      concat('sbench', added.id * 1000 + n) name`.execute(db)
  await sql`analyze`.execute(db)

  const start = performance.now()
  const context = { platform, transact: systemWork(platform, 'bench'), signal: new AbortController().signal }
  await uptime.jobs?.find((job) => job.everyMinutes)?.run(context, null)
  await worker.drain()
  console.log({ probed, seconds: Math.round((performance.now() - start) / 100) / 10 })
} finally {
  await closer.close()
}

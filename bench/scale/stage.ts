import { spawn, type ChildProcess } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { sql } from 'kysely'
import { Closer } from '#app/closer.ts'
import { readConfig } from '#app/config.ts'
import { openDemo } from '#app/demo/open-demo.ts'
import type { Portal } from '#app/portal.ts'
import { openProduction } from '#app/production.ts'
import { signToken } from '#features/accounts/server/session-token.ts'
import { freePort } from '#test/support/free-port.ts'
import { runSql, type startPostgres } from '#test/support/postgres.ts'
import { seedStatements } from './seed.ts'

/** A portal of one size. `portal` runs in the bench's own process, and serves nothing. */
export interface Stage {
  clients: number
  portal: Portal
  env: Record<string, string>
  folder: string
}

export async function openStage(
  postgres: Awaited<ReturnType<typeof startPostgres>>,
  clients: number,
  folder: string,
  closer: Closer,
): Promise<Stage> {
  const name = `bench_${clients}`
  const env = {
    DATABASE_URL: postgres.url(name),
    PORTHOLE_DATA: join(folder, name),
    PORTHOLE_SECRET_KEY: 'ab'.repeat(32),
    PORTHOLE_GATEWAY: 'sandbox',
    PORTHOLE_REQUESTS_PER_MINUTE: '1000000000',
  }
  if (!(await runSql(env.DATABASE_URL, 'select from seeded').catch(() => undefined))) {
    console.log(`Seeding ${clients} clients…`)
    await runSql(postgres.url('postgres'), `drop database if exists ${name}`)
    await postgres.createDatabase(name)
    const demo = new Closer()
    const { platform } = await openDemo(readConfig('demo', env), demo).finally(() => demo.close())
    const asAdmin = env.DATABASE_URL.replace('porthole@', 'admin@')
    // As a replica does, it leaves out the checks of references, which would take most of the time.
    for (const statement of seedStatements(clients, platform.secrets))
      await runSql(asAdmin, `set session_replication_role = replica; ${statement}`)
    await runSql(asAdmin, 'vacuum analyze')
    await runSql(
      env.DATABASE_URL,
      `update settings set value = '"production"' where name = 'purpose'; create view seeded as select`,
    )
  }
  const portal = await openProduction(
    readConfig('production', { ...env, PORTHOLE_LOG_LEVEL: 'error' }),
    closer,
  )
  return { clients, portal, env, folder }
}

/** The `Authorization` header of a new session. */
export async function signIn(
  { portal: { platform } }: Stage,
  userId: number,
  clientId: number | null,
): Promise<string> {
  const { rows } = await sql<{ id: string }>`
    insert into sessions (user_id, remembered, ip, user_agent, created_at, confirmed_at, last_seen_at, expires_at)
    values (${userId}, false, '', '', now(), now(), now(), now() + interval '1 day') returning id`.execute(
    platform.database.db,
  )
  const subject = {
    sessionId: rows[0]?.id ?? '',
    userId,
    clientId,
    isStaff: clientId === null,
    remembered: false,
  }
  return `Bearer ${await signToken(platform.secrets, new Date(), subject)}`
}

export async function signInAsStaff(stage: Stage): Promise<string> {
  const { db } = stage.portal.platform.database
  const { id } = await db
    .selectFrom('users')
    .select('id')
    .where('is_staff', '=', true)
    .executeTakeFirstOrThrow()
  return signIn(stage, id, null)
}

export const builtCommand = 'dist/server/cli.js'

export function startProcess(args: string[], env: Record<string, string>, closer: Closer): ChildProcess {
  const child = spawn(process.execPath, args, {
    env: { ...process.env, ...env },
    stdio: ['ignore', 'ignore', 'inherit'],
  })
  closer.add(() => child.kill('SIGTERM') && once(child, 'exit'))
  return child
}

export interface Server {
  port: number
  child: ChildProcess
}

/** It gets its port as `PORTHOLE_PORT`. */
export async function startServer(
  args: string[],
  env: Record<string, string>,
  closer: Closer,
): Promise<Server> {
  const port = await freePort()
  const child = startProcess(args, { ...env, PORTHOLE_PORT: String(port) }, closer)
  while (!(await fetch(`http://127.0.0.1:${port}/healthz`).catch(() => undefined))) {
    if (child.exitCode !== null) throw new Error(`${args.join(' ')} did not start`)
    await sleep(100)
  }
  return { port, child }
}

/** Resident memory in MB, now or at its highest. Linux only. */
export function megabytesOf({ pid }: ChildProcess, which: 'VmRSS' | 'VmHWM' = 'VmRSS'): number {
  return Math.round(
    Number(new RegExp(`${which}:\\s*(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) / 1024,
  )
}

export function percentile(values: readonly number[], share: number): number {
  const value = values.toSorted((one, other) => one - other)[Math.floor((values.length - 1) * share)] ?? NaN
  return Math.round(value * 100) / 100
}

/** A portal of one size, and its API process. */
export interface Size {
  stage: Stage
  api: Server
}

import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { chownSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import pg from 'pg'
import { freePort } from './free-port.ts'

/** The folder with PostgreSQL's server programs. Debian keeps it off the PATH. */
export function findPostgres() {
  const debian = '/usr/lib/postgresql'
  const versions = existsSync(debian)
    ? readdirSync(debian).map((version) => join(debian, version, 'bin'))
    : []
  return [...versions, ...(process.env.PATH ?? '').split(delimiter)].find((bin) =>
    existsSync(join(bin, 'initdb')),
  )
}

export async function runSql(url: string, text: string) {
  const client = new pg.Client(url)
  await client.connect()
  try {
    return await client.query(text)
  } finally {
    await client.end()
  }
}

/**
 * A private server on loopback. `url` signs in as a role that is no superuser, as an operator's would be.
 * A folder that is given is kept, and can be started again.
 */
export async function startPostgres({ keptIn, tuning = [] }: { keptIn?: string; tuning?: string[] } = {}) {
  const bin = findPostgres()!
  const folder = keptIn ?? mkdtempSync(join(tmpdir(), 'porthole-postgres-'))
  const isNew = !existsSync(join(folder, 'PG_VERSION'))
  mkdirSync(folder, { recursive: true })
  // PostgreSQL refuses to run as root.
  const user = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : undefined
  if (user) chownSync(folder, user.uid, user.gid)
  const options = { ...user, cwd: folder, stdio: 'ignore' as const }
  if (isNew)
    execFileSync(
      join(bin, 'initdb'),
      ['-D', folder, '-U', 'admin', '-A', 'trust', '-E', 'UTF8', '--locale=C.UTF-8', '-N'],
      options,
    )

  const port = await freePort()
  const settings = [
    'listen_addresses=127.0.0.1',
    'unix_socket_directories=',
    'fsync=off',
    `port=${port}`,
    ...tuning,
  ]
  const adminUrl = `postgres://admin@127.0.0.1:${port}/postgres`
  /** Resolves to the function that ends it with a signal. */
  async function start() {
    const server = spawn(
      join(bin, 'postgres'),
      ['-D', folder, ...settings.flatMap((one) => ['-c', one])],
      options,
    )
    const exited = once(server, 'exit')
    while (!(await runSql(adminUrl, 'select 1').catch(() => undefined))) {
      if (server.exitCode !== null) throw new Error('PostgreSQL did not start')
      await sleep(100)
    }
    return (signal: NodeJS.Signals) => (server.kill(signal), exited)
  }
  let end = await start()
  if (isNew) await runSql(adminUrl, 'create role porthole login createdb createrole')
  const url = (database: string) => `postgres://porthole@127.0.0.1:${port}/${database}`
  return {
    url,
    async createDatabase(name: string) {
      await runSql(url('postgres'), `create database ${name}`)
      return url(name)
    },
    /** Stops it without a checkpoint, so that it has to recover from its log. */
    async crash() {
      await end('SIGQUIT')
      end = await start()
    },
    async stop() {
      await end('SIGINT')
      if (!keptIn) rmSync(folder, { recursive: true, force: true })
    },
  }
}

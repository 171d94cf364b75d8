import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import pg from 'pg'
import type { Logger } from '../log.ts'
import { StartupError } from '../startup-error.ts'
import { columnParsers, dbOn, type Database, type Listener } from './database.ts'
import { ServerDriver } from './server-driver.ts'

const reconnectMs = 1000
/** Tells this process's connections from those of other Portholes. */
const applicationName = `porthole ${randomUUID()}`

async function listen(
  config: pg.ClientConfig,
  channel: string,
  listener: Listener,
): Promise<() => Promise<void>> {
  let stopped = false
  let current: pg.Client | undefined

  async function connect(): Promise<void> {
    const client = new pg.Client(config)
    // An error is followed by 'end', which is where it is dealt with.
    client.on('error', () => undefined)
    client.on('notification', ({ payload }) => listener.onMessage(payload ?? ''))
    await client.connect()
    await client.query(`listen ${pg.escapeIdentifier(channel)}`)
    client.once('end', () => void reconnect())
    current = client
    if (stopped) await client.end()
  }

  async function reconnect(): Promise<void> {
    while (!stopped) {
      try {
        await connect()
        return listener.onGap?.()
      } catch {
        await sleep(reconnectMs)
      }
    }
  }

  await connect()
  return async () => {
    stopped = true
    await current?.end()
  }
}

export async function openServerDatabase(url: string, log: Logger): Promise<Database> {
  const types = new pg.TypeOverrides()
  for (const [oid, parse] of Object.entries(columnParsers)) types.setTypeParser(Number(oid), parse)
  const config = {
    connectionString: url,
    types,
    // Compiling a query takes longer than any of the portal's saves by it.
    options: '-c timezone=UTC -c jit=off',
    application_name: applicationName,
    keepAlive: true,
    connectionTimeoutMillis: 10_000,
    idle_in_transaction_session_timeout: 60_000,
  }
  const pool = new pg.Pool({ ...config, max: 10, pipeline: true, idleTimeoutMillis: 300_000 })
  pool.on('error', (error) => log.warn({ err: error }, 'An idle database connection was lost'))
  // A connection lost while in use fails its query. Without a listener it would end the process too.
  pool.on('connect', (client) => client.on('error', () => undefined))
  const { rows } = await pool
    .query<{ server_version_num: string }>('show server_version_num')
    .catch((cause: unknown) => {
      const reason = cause instanceof Error ? cause.message || cause.name : 'no answer'
      throw new StartupError(`Cannot use the database that DATABASE_URL names: ${reason}`, { cause })
    })
  const db = dbOn(new ServerDriver(pool, Number(rows[0]?.server_version_num ?? 0)))
  return {
    db,
    exclusive: false,
    listen: (channel, listener) => listen(config, channel, listener),
    close: () => pool.end(),
  }
}

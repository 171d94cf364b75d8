import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { chown, mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { promisify } from 'node:util'
import { createConnection, type Connection } from 'mysql2/promise'
import { hasProgram, SYSTEM_PATH } from '#agent/system/programs.ts'
import { freePort } from './free-port.ts'

export const missingMariadb = hasProgram('mariadbd') ? [] : ['mariadb-server']

export interface Mariadb {
  port: number
  root: Connection
  stop: () => Promise<void>
}

/** A private server on loopback, which takes zero dates. */
export async function startMariadb(): Promise<Mariadb> {
  const folder = await mkdtemp(join(tmpdir(), 'porthole-mariadb-'))
  const user = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : undefined
  if (user) await chown(folder, user.uid, user.gid)
  const options = { ...user, cwd: folder, env: { PATH: SYSTEM_PATH } }
  const flags = ['--no-defaults', `--datadir=${folder}`, '--skip-name-resolve', '--innodb-log-file-size=16M']
  await promisify(execFile)(
    'mariadb-install-db',
    [...flags, '--skip-test-db', '--auth-root-authentication-method=normal'],
    options,
  )
  const port = await freePort()
  const server = spawn(
    'mariadbd',
    [...flags, '--bind-address=127.0.0.1', `--port=${port}`, `--socket=${folder}/socket`, '--sql-mode='],
    { ...options, stdio: 'ignore' },
  )
  const exited = once(server, 'exit')
  const login = { host: '127.0.0.1', port, user: 'root', multipleStatements: true, dateStrings: true }
  for (;;) {
    const root = await createConnection(login).catch(() => undefined)
    if (root) {
      const stop = async (): Promise<void> => {
        root.destroy()
        server.kill('SIGKILL')
        await exited
        await rm(folder, { recursive: true, force: true })
      }
      return { port, root, stop }
    }
    if (server.exitCode !== null) throw new Error('MariaDB did not start')
    await sleep(50)
  }
}

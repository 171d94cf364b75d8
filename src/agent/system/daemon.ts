import { spawn } from 'node:child_process'
import { closeSync, openSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Logger } from 'pino'
import { endDaemon, recordDaemon, type DaemonRecord } from './daemon-records.ts'
import { messageOf } from './errors.ts'
import { CHILD_ENVIRONMENT, type Account } from './run-command.ts'
import { readText } from './state-file.ts'
import { waitUntil } from './wait.ts'

export interface DaemonOptions {
  name: string
  /** Must keep the daemon in the foreground. */
  command: [string, ...string[]]
  as?: Account
  stopSignal: DaemonRecord['stopSignal']
  /** Runs before every start: the place to put back configuration that was damaged meanwhile. */
  prepare?: () => Promise<void>
  isReady: (pid: number) => boolean | Promise<boolean>
}

export interface DaemonSurroundings {
  layout: { daemonRecords: string; daemonLogs: string }
  log: Logger
}

export interface Daemon {
  /** Gives the pid once the daemon answers, waiting through a restart. */
  ready(): Promise<number>
  /** Undefined between a death and the next start. */
  pid(): number | undefined
  stop(): Promise<void>
}

const READY_SECONDS = 60

export function daemonLogFile({ layout }: DaemonSurroundings, name: string): string {
  return join(layout.daemonLogs, `${name}.log`)
}

/** Starts a daemon as a child, and starts it again whenever it dies. Rejects if it does not come up. */
export async function startDaemon(host: DaemonSurroundings, options: DaemonOptions): Promise<Daemon> {
  const { name } = options
  const recordFile = join(host.layout.daemonRecords, `${name}.json`)
  const logFile = daemonLogFile(host, name)
  const stopping = new AbortController()
  let running: DaemonRecord | undefined
  let deaths = 0

  async function runOnce(): Promise<void> {
    await options.prepare?.()
    if (stopping.signal.aborted) return
    const [program, ...args] = options.command
    const output = openSync(logFile, 'a', 0o600)
    // Its own process group keeps a terminal's Ctrl+C from it, and names its workers once it has died.
    const child = spawn(program, args, {
      ...options.as,
      cwd: '/',
      env: CHILD_ENVIRONMENT,
      detached: true,
      stdio: ['ignore', output, output],
    })
    const record = child.pid ? recordDaemon(recordFile, child.pid, options.stopSignal) : undefined
    closeSync(output)
    running = record
    await new Promise((resolve, reject) => child.once('exit', resolve).once('error', reject))
    running = undefined
    if (record) await endDaemon(record)
  }

  async function supervise(): Promise<void> {
    let pause = 0
    while (!stopping.signal.aborted) {
      const startedAt = performance.now()
      const reason = await runOnce().then(() => undefined, messageOf)
      if (stopping.signal.aborted) return
      deaths++
      host.log.warn({ daemon: name, reason, logFile }, 'A daemon ended by itself')
      pause = performance.now() - startedAt > 10_000 ? 100 : Math.min(pause * 2 + 100, 10_000)
      await sleep(pause, undefined, { signal: stopping.signal }).catch(() => {})
    }
  }

  async function ready(givenUp: () => boolean): Promise<number> {
    const answers = async (): Promise<boolean> => running !== undefined && options.isReady(running.pid)
    const settled = await waitUntil(() => givenUp() || answers(), READY_SECONDS)
    if (settled && running && !givenUp()) return running.pid
    throw new Error(`${name} is not running. Its log ends: ${(await readText(logFile))?.slice(-1000).trim()}`)
  }

  const supervision = supervise()
  async function stop(): Promise<void> {
    stopping.abort()
    if (running) await endDaemon(running)
    await supervision
    await rm(recordFile, { force: true })
  }

  try {
    await ready(() => deaths > 0)
  } catch (error) {
    await stop()
    throw error
  }
  return { ready: () => ready(() => stopping.signal.aborted), pid: () => running?.pid, stop }
}

import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { freePort } from './free-port.ts'
import { removeHostData } from './hosts.ts'

export const builtCli = [process.execPath, resolve('dist/server/cli.js')]

export interface DemoOptions {
  localHost?: boolean
  /** A folder that is given is kept. */
  dataDir?: string
  port?: number
  /** What starts the CLI. */
  command?: string[]
  subcommand?: string
  flags?: string[]
  env?: Record<string, string>
  cwd?: string
}

export async function temporaryFolder() {
  return mkdtemp(join(tmpdir(), 'porthole-'))
}

export async function removeDemoData(dataDir: string) {
  await removeHostData(join(dataDir, 'local-host'))
  await rm(dataDir, { recursive: true, force: true })
}

/** Runs the built `porthole demo` as a process of its own, and waits until it is healthy. */
export async function startDemo(options: DemoOptions = {}) {
  const dataDir = options.dataDir ?? (await temporaryFolder())
  const port = options.port ?? (await freePort())
  const [program = process.execPath, ...args] = options.command ?? builtCli
  args.push(options.subcommand ?? 'demo', '--port', String(port), '--data', dataDir, ...(options.flags ?? []))
  if (options.localHost) args.push('--local-host')
  const child = spawn(program, args, {
    cwd: options.cwd,
    env: { ...process.env, DATABASE_URL: '', ...options.env },
  })
  let output = ''
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk))
  const exited = once(child, 'exit')

  /** Resolves to the exit code. */
  async function kill(signal: NodeJS.Signals) {
    child.kill(signal)
    return (await exited)[0] as number | null
  }

  const url = `http://127.0.0.1:${port}`
  const isHealthy = () =>
    fetch(`${url}/healthz`).then(
      (reply) => reply.ok,
      () => false,
    )
  for (const deadline = Date.now() + 150_000; !(await isHealthy()); await sleep(100)) {
    if (child.exitCode === null && Date.now() < deadline) continue
    await kill('SIGKILL')
    throw new Error(`The portal did not start:\n${output}`)
  }
  return {
    url,
    port,
    dataDir,
    kill,
    output: () => output,
    async stop() {
      await kill('SIGTERM')
      if (!options.dataDir) await removeDemoData(dataDir)
    },
  }
}

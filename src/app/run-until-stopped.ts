import { StartupError } from '#platform/startup-error.ts'
import { Closer } from './closer.ts'

const shutdownLimitMs = 30_000

function report(error: unknown): void {
  const expected = error instanceof StartupError || (error instanceof Error && 'syscall' in error)
  const text = error instanceof Error ? (expected ? error.message : error.stack) : String(error)
  process.stderr.write(`${text}\n`)
  process.exitCode = 1
}

/** Does one thing, and closes all that it opened. */
export async function runOnce(action: (closer: Closer) => Promise<void>): Promise<void> {
  const closer = new Closer()
  await action(closer).catch(report)
  await closer.close().catch(report)
}

/** Starts something, and closes all that it opened on SIGINT or SIGTERM, or when it fails to start. */
export async function runUntilStopped(start: (closer: Closer) => Promise<void>): Promise<never> {
  const closer = new Closer()
  // Not `once`: a terminal and npm both send the signal, and the second must not cut the shutdown short.
  const stopAsked = new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve))
  try {
    await start(closer)
    await stopAsked
  } catch (error) {
    report(error)
  }
  setTimeout(() => process.exit(1), shutdownLimitMs)
  await closer.close().catch(report)
  process.exit()
}

import { setMaxListeners } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Platform } from '../platform.ts'
import { jobsChannel, type RunnableJob } from './job.ts'
import { addSchedules, claimJob, hasDueJobs, releaseAllJobs } from './queue.ts'
import { runJob } from './run-job.ts'

const concurrency = 8
/** New jobs wake the worker at once. Polling finds retries, schedules and dead workers' jobs. */
const pollMs = 1000
const graceMs = 5000

export class Worker {
  private readonly jobs: Map<string, RunnableJob>
  private readonly running = new Set<Promise<void>>()
  private readonly abandon = new AbortController()
  private claiming: Promise<void> | undefined
  private wokenAgain = false
  private stopping = false
  private stopWaking: (() => Promise<void>) | undefined

  constructor(
    private readonly platform: Platform,
    jobs: readonly RunnableJob[],
  ) {
    this.jobs = new Map(jobs.map((job) => [job.name, job]))
    if (this.jobs.size < jobs.length) throw new Error('Two jobs have the same name')
    setMaxListeners(concurrency, this.abandon.signal)
  }

  async start(): Promise<void> {
    const { database, clock } = this.platform
    if (database.exclusive) await releaseAllJobs(database.db)
    const schedules = [...this.jobs.values()].filter((job) => job.everyMinutes).map((job) => job.name)
    await addSchedules(database.db, schedules, clock.now())
    const unlisten = await database.listen(jobsChannel, { onMessage: () => this.wake() })
    const poll = setInterval(() => this.wake(), pollMs)
    this.stopWaking = () => {
      clearInterval(poll)
      return unlisten()
    }
    this.wake()
  }

  /** Resolves once no job is running or due, in this process or any other. */
  async drain(): Promise<void> {
    const { database, clock } = this.platform
    while (!this.stopping && (await hasDueJobs(database.db, [...this.jobs.keys()], clock.now()))) {
      this.wake()
      await this.claiming
      // Asking again is of no use while this process is at work itself.
      if (this.running.size === 0) await sleep(10)
      while (this.running.size > 0) {
        await Promise.all(this.running)
        await this.claiming
      }
    }
  }

  /** Gives running jobs a few seconds to finish, and hands the rest back to the queue. */
  async stop(): Promise<void> {
    this.stopping = true
    await this.stopWaking?.()
    this.stopWaking = undefined
    await this.claiming
    const timer = setTimeout(() => this.abandon.abort(), graceMs)
    await Promise.all(this.running)
    clearTimeout(timer)
  }

  private wake(): void {
    this.wokenAgain = this.claiming !== undefined
    this.claiming ??= this.claim()
      .catch((error: unknown) => this.platform.log.warn({ err: error }, 'The job queue cannot be read'))
      .finally(() => {
        this.claiming = undefined
        if (this.wokenAgain) this.wake()
      })
  }

  private async claim(): Promise<void> {
    const { database, clock, log } = this.platform
    while (!this.stopping && this.running.size < concurrency) {
      const row = await claimJob(database.db, [...this.jobs.keys()], clock.now())
      const job = row && this.jobs.get(row.name)
      if (!job) return
      const run = runJob(this.platform, job, row, this.abandon.signal)
        .catch((error: unknown) => log.error({ err: error, job: job.name }, "A job's outcome was not saved"))
        .finally(() => {
          this.running.delete(run)
          this.wake()
        })
      this.running.add(run)
    }
  }
}

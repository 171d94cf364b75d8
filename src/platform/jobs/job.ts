import { sql } from 'kysely'
import type * as z from 'zod'
import type { Platform } from '../platform.ts'
import type { Transact, Work } from '../work.ts'

export const jobsChannel = 'porthole_jobs'

/** They look for due jobs once the transaction commits. */
export async function wakeWorkers({ db }: Work): Promise<void> {
  await sql`select pg_notify(${jobsChannel}, '')`.execute(db)
}

export interface JobContext {
  platform: Platform
  /** A transaction that sees every account's rows. It refuses to start once another worker has the job. */
  transact: Transact
  /** Aborted at the deadline, at shutdown, and when another worker has taken the job over. */
  signal: AbortSignal
}

/** A job as the worker sees it. */
export interface RunnableJob {
  name: string
  attempts: number
  deadlineSeconds: number
  /** Set for a schedule. */
  everyMinutes?: number
  run(context: JobContext, input: unknown): Promise<void>
}

export interface EnqueueOptions {
  runAt?: Date
  /** Jobs in one lane run one at a time, in the order they were added. */
  lane?: string
  /** While a job with this key is waiting or running, another is not added. */
  uniqueKey?: string
}

export interface Job<Input> extends RunnableJob {
  /** The job exists if, and once, the transaction commits. Its input is stored as it is: no secrets. */
  enqueue(work: Work, input: Input, options?: EnqueueOptions): Promise<void>
}

/** Thrown by a job that counts its own tries and knows when to make the next. */
export class RunAgain extends Error {
  constructor(readonly afterSeconds: number) {
    super(`Runs again in ${afterSeconds} s`)
  }
}

interface JobDefinition<Input> {
  name: string
  input: z.ZodType<Input>
  /** The wait doubles from 2 s to an hour, so the default of 20 lasts about nine hours. */
  attempts?: number
  deadlineSeconds?: number
  /** May run again after a crash, at any point. */
  run(context: JobContext, input: Input): Promise<void>
}

export function defineJob<Input>(definition: JobDefinition<Input>): Job<Input> {
  const { name, attempts = 20, deadlineSeconds = 120 } = definition
  return {
    name,
    attempts,
    deadlineSeconds,
    run: (context, input) => definition.run(context, definition.input.parse(input)),
    async enqueue(work, input, { runAt, lane, uniqueKey } = {}) {
      await work.db
        .insertInto('jobs')
        .values({
          name,
          input: JSON.stringify(input),
          lane,
          unique_key: uniqueKey,
          run_at: runAt ?? work.now,
        })
        .onConflict((conflict) => conflict.doNothing())
        .execute()
      await wakeWorkers(work)
    },
  }
}

interface ScheduleDefinition {
  name: string
  /** Counted from midnight UTC: 1440 is daily at midnight. */
  everyMinutes: number
  deadlineSeconds?: number
  /** Runs once however many turns were missed, so it must catch up by itself. */
  run(context: JobContext): Promise<void>
}

export function defineSchedule(definition: ScheduleDefinition): RunnableJob {
  return { attempts: 5, deadlineSeconds: 600, ...definition }
}

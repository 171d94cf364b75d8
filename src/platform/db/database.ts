import {
  Kysely,
  PostgresAdapter,
  PostgresIntrospector,
  PostgresQueryCompiler,
  type Driver,
  type TransactionSettings,
} from 'kysely'
import type { Db, Tables } from './tables.ts'

export interface Listener {
  onMessage(payload: string): void
  /** The connection was lost and is back. Whatever was sent in between is gone. */
  onGap?(): void
}

export interface Database {
  /**
   * Outside any transaction, and not bound by row-level security. Never use it from inside a
   * transaction: the embedded database has one connection, so that would wait for ever.
   */
  db: Db
  /** No other process can be using this database. */
  exclusive: boolean
  /** Resolves to the function that stops listening. */
  listen(channel: string, listener: Listener): Promise<() => Promise<void>>
  close(): Promise<void>
}

export function dbOn(driver: Driver): Db {
  return new Kysely<Tables>({
    dialect: {
      createDriver: () => driver,
      createAdapter: () => new PostgresAdapter(),
      createQueryCompiler: () => new PostgresQueryCompiler(),
      createIntrospector: (kysely) => new PostgresIntrospector(kysely),
    },
  })
}

export function beginStatement({ isolationLevel, accessMode = 'read write' }: TransactionSettings): string {
  return `begin ${accessMode}${isolationLevel ? `, isolation level ${isolationLevel}` : ''}`
}

function readWholeNumber(text: string): number {
  const value = Number(text)
  if (!Number.isSafeInteger(value)) throw new RangeError(`${text} is not a whole number within 2^53`)
  return value
}

/** By type OID. `bigint` and sums of it become numbers, and a `date` stays the text that it is. */
export const columnParsers: Record<number, (text: string) => unknown> = {
  20: readWholeNumber,
  1700: readWholeNumber,
  1082: (text) => text,
}

/** The SQLSTATE of an error from either database. */
export function sqlState(error: unknown): string | undefined {
  const isSqlError = error instanceof Error && 'severity' in error && 'code' in error
  return isSqlError && typeof error.code === 'string' ? error.code : undefined
}

export const uniqueViolation = '23505'

/** A newer release has added a column to what a prepared query selects. It is prepared anew at its next use. */
export function isStalePlan(error: unknown): boolean {
  return (
    sqlState(error) === '0A000' &&
    error instanceof Error &&
    'routine' in error &&
    error.routine === 'RevalidateCachedQuery'
  )
}

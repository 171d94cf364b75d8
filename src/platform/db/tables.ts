import type { ColumnType, Generated, Kysely } from 'kysely'
import type { Task, TaskStep } from '#shared/api/live.ts'
import type { Resource } from '#shared/permissions.ts'

/** A `jsonb` column: read as its value, written as `JSON.stringify` of it. */
export type Json<Value> = ColumnType<Value, string, string>

/** Every table. A feature adds its own by augmenting this interface in its `tables.ts`. */
export interface Tables {
  settings: { name: string; value: Json<unknown> }
  jobs: {
    id: Generated<number>
    name: string
    input: Json<unknown>
    lane: string | null
    unique_key: string | null
    run_at: Date
    attempts: Generated<number>
    lease: string | null
    leased_until: Date | null
    last_error: string | null
    failed_at: Date | null
  }
  audit_log: {
    id: Generated<number>
    client_id: number | null
    user_id: number | null
    action: string
    details: Json<Record<string, unknown>>
    ip: string | null
    source: string
    created_at: Date
  }
  outbox: {
    id: string
    recipient: string
    subject: string
    sealed_message: string | null
    created_at: Date
    sent_at: Date | null
  }
  idempotency_keys: {
    client_id: number
    key: string
    fingerprint: string
    sealed_reply: string | null
    created_at: Date
  }
  tasks: {
    id: Generated<number>
    uuid: Generated<string>
    client_id: number
    action: string
    title: string
    resource: Resource
    input: Json<unknown>
    status: Task['status']
    steps: Json<TaskStep[]>
    step_attempts: Generated<number>
    lane: string | null
    /** The last error of a step, for staff only. */
    fault: string | null
    /** It failed, and took back what it had done. */
    is_undone: Generated<boolean>
    is_dismissed: Generated<boolean>
    error_code: string | null
    error_message: string | null
    site_id: number | null
    service_id: number | null
    revision: Generated<number>
    created_at: Date
    updated_at: Date
  }
}

export type Db = Kysely<Tables>

import type { ColumnType, Generated } from 'kysely'
import type { ImportSource, Note, Progress, Report, Run } from '../contract.ts'

type OptionalJson<Value> = ColumnType<Value | null, string | null | undefined, string | null>

declare module '#platform/db/tables.ts' {
  interface Tables {
    import_runs: {
      id: Generated<number>
      source: ImportSource
      label: string
      is_dry_run: boolean
      status: Run['status']
      sealed_input: string | null
      progress: OptionalJson<Progress>
      report: OptionalJson<Report>
      error: string | null
      created_at: Date
      finished_at: Date | null
    }
    import_notes: Note & { id: Generated<number>; run_id: number }
  }
}

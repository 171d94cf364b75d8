import type { ColumnType, Generated } from 'kysely'
import type { CompatibilityCheck, CompatibilityReport } from '../contract.ts'

declare module '#platform/db/tables.ts' {
  interface Tables {
    compatibility_checks: {
      id: Generated<number>
      client_id: number
      site_id: number
      php_version: string
      status: CompatibilityCheck['status']
      report: ColumnType<CompatibilityReport | null, never, string>
      error: string | null
      created_at: Date
    }
  }
}

import type { Generated } from 'kysely'
import type { StaffRole } from '#shared/access.ts'

declare module '#platform/db/tables.ts' {
  interface Tables {
    staff_invitations: {
      id: Generated<number>
      email: string
      roles: StaffRole[]
      code_hash: string
      invited_by: number
      expires_at: Date
    }
  }
}

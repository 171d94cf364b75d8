import type { ConnectionKind } from '#platform/ports/connections.ts'

declare module '#platform/db/tables.ts' {
  interface Tables {
    connections: { kind: ConnectionKind; sealed_settings: string; saved_at: Date }
  }
}

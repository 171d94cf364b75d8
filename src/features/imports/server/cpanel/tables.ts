import type { Generated } from 'kysely'

declare module '#platform/db/tables.ts' {
  interface Tables {
    cpanel_archives: {
      id: Generated<number>
      name: string
      bytes: number
      is_gzipped: boolean
      file_key: string
      expires_at: Date
    }
    cpanel_sites: { site_id: number; client_id: number; domain: string }
  }
}

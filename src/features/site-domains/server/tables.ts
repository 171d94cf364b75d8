import type { Generated } from 'kysely'

declare module '#platform/db/tables.ts' {
  interface Tables {
    site_domains: {
      domain: string
      client_id: number
      site_id: number
      /** Null for a vanity name. */
      registered_domain: string | null
      redirects: Generated<boolean>
    }
  }
}

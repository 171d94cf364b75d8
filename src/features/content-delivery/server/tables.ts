export {}

declare module '#platform/db/tables.ts' {
  interface Tables {
    site_cdns: {
      client_id: number
      site_id: number
      is_wanted: boolean
      shared_ssl_enabled: boolean
      apac_enabled: boolean
      reference: string | null
      hostname: string | null
    }
  }
}

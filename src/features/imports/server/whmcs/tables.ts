export interface WhmcsService {
  service_id: number
  client_id: number
  /** The account's name on its control panel. */
  username: string
  /** In lower case. */
  domain: string
  server: string
}

declare module '#platform/db/tables.ts' {
  interface Tables {
    whmcs_rows: { kind: string; source_id: number; local_id: number; account_id: number | null }
    whmcs_services: WhmcsService
    whmcs_unchased: { invoice_id: number; client_id: number }
  }
}

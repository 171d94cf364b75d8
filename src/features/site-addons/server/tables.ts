export {}

declare module '#platform/db/tables.ts' {
  interface Tables {
    site_addons: { client_id: number; site_id: number; addon_id: number; quantity: number }
  }
}

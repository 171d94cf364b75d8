export {}

declare module '#platform/db/tables.ts' {
  interface Tables {
    site_scaling: { client_id: number; site_id: number; minute: Date; workers: number }
    autoscale_caps: { client_id: number; service_id: number; amount: number }
  }
}

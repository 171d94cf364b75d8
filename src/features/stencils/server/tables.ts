export {}

declare module '#platform/db/tables.ts' {
  interface Tables {
    stencil_screenshots: { backup_id: number; client_id: number; site_id: number; jpeg: Uint8Array }
  }
}

export interface Rewording {
  name: string
  subject: string
  text: string
}

declare module '#platform/db/tables.ts' {
  interface Tables {
    mail_templates: Rewording & { brand_id: number; language: string }
  }
}

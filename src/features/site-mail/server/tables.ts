import type { Generated } from 'kysely'

interface Address {
  id: Generated<number>
  client_id: number
  site_id: number
  username: string
}

declare module '#platform/db/tables.ts' {
  interface Tables {
    site_mail: {
      site_id: number
      client_id: number
      local_delivery: Generated<boolean>
      sealed_signing_key: string
      public_key: string
    }
    mail_boxes: Address & { password_hash: string; quota_megabytes: number | null }
    mail_aliases: Address & { members: string[] }
    mail_responders: Address & { subject: string; response: string; copyto: string[] }
  }
}

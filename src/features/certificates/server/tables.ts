import type { Generated } from 'kysely'

declare module '#platform/db/tables.ts' {
  interface Tables {
    certificates: {
      id: Generated<number>
      client_id: number
      site_id: number | null
      service_id: number | null
      source: 'imported' | 'letsencrypt' | 'ordered'
      common_name: string
      alt_names: string[]
      key_type: string
      key_size: number
      /** Of the public key, by which a certificate finds the request that it answers. */
      key_digest: string
      sealed_key: string | null
      csr: string | null
      crt: string | null
      chain_crts: Generated<string>
      issuer: string | null
      valid_from: Date | null
      valid_to: Date | null
      renewal_error: string | null
      expiry_announced: Generated<boolean>
      created_at: Date
    }
    site_letsencrypt: {
      site_id: number
      client_id: number
      enabled: boolean
      wildcard: Generated<boolean>
      failures: Generated<number>
      next_try_at: Date | null
      error: string | null
    }
  }
}

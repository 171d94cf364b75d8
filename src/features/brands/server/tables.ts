import type { ColumnType, Generated } from 'kysely'
import type { Json } from '#platform/db/tables.ts'
import type { BrandColors, LegalLink, Tracking } from '../contract.ts'

declare module '#platform/db/tables.ts' {
  interface Tables {
    brands: {
      id: Generated<number>
      slug: string
      name: string
      tagline: Generated<string>
      hosts: Generated<string[]>
      is_default: Generated<boolean>
      logo_url: string | null
      colors: Json<BrandColors>
      support_email: string
      sender_email: string
      address_lines: Generated<string[]>
      legal_links: Json<LegalLink[]>
      cookie_prefix: string
      tracking: ColumnType<Tracking, string | undefined, string>
      invoice_prefix: string
      currency: string
      hidden_links: Generated<string[]>
      app_types: Generated<string[]>
      /** The brand sells the plans whose label holds one of these, or else all the others. */
      plan_markers: Generated<string[]>
      sells_marked_plans: Generated<boolean>
      /** Buyers choose whether the app is installed. Otherwise it always is. */
      offers_auto_install: Generated<boolean>
    }
  }
}

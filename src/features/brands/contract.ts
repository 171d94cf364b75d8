import * as z from 'zod'
import { anyone } from '#shared/access.ts'
import { defineEndpoint } from '#shared/api/endpoint.ts'

const colorSchema = z.string().regex(/^#[0-9a-f]{6}$/)

export const brandColorsSchema = z.object({
  /** Fills primary buttons under white text, and colours links on light surfaces. */
  accent: colorSchema,
  /** The same role on dark surfaces, under near-black text. */
  accent_dark: colorSchema,
})
export type BrandColors = z.infer<typeof brandColorsSchema>

export const legalLinkSchema = z.object({
  kind: z.enum(['terms', 'privacy', 'acceptable-use']),
  url: z.url(),
})
export type LegalLink = z.infer<typeof legalLinkSchema>

export const trackingSchema = z.object({
  tag_manager_id: z.string().nullable(),
  cookie_without_consent: z.boolean(),
  sales_chat_url: z.string().nullable(),
  sales_phone: z.string().nullable(),
})
export type Tracking = z.infer<typeof trackingSchema>

export const companySettingsSchema = z
  .object({
    slug: z.string(),
    name: z.string(),
    tagline: z.string(),
    /** A square mark, as a `data:` URL. */
    logo_url: z.string().nullable(),
    colors: brandColorsSchema,
    support_email: z.string(),
    legal_links: z.array(legalLinkSchema),
    cookie_prefix: z.string(),
    /** The parent domain, which the brand's websites share. Null for an address or `localhost`. */
    cookie_domain: z.string().nullable(),
    tracking: trackingSchema,
    currency: z.string(),
    /** Names of screens that this brand leaves out of its menus. */
    hidden_links: z.array(z.string()),
    /** Payments go to the sandbox gateway: no real money moves. */
    sandbox_payments: z.boolean(),
    /** Set in the demo only. */
    demo: z
      .object({
        password: z.string(),
        logins: z.array(z.object({ email: z.string(), description: z.string() })),
        brands: z.array(z.object({ name: z.string(), url: z.string() })),
      })
      .nullable(),
  })
  .meta({ id: 'CompanySettings' })
export type CompanySettings = z.infer<typeof companySettingsSchema>

export const getCompanySettings = defineEndpoint({
  name: 'brands.settings',
  summary: 'The brand that this host name belongs to',
  method: 'GET',
  path: '/api/v1/company/settings',
  access: anyone,
  output: companySettingsSchema,
})

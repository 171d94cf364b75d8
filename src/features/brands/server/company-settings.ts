import { getDomain } from 'tldts'
import type { Db } from '#platform/db/tables.ts'
import type { CompanySettings } from '../contract.ts'
import { brandForHost, brandUrl } from './find-brand.ts'

/** What the browser is told about the installation, whatever the brand. */
export interface Installation {
  publicUrl: string
  sandboxPayments: boolean
  demo: Omit<NonNullable<CompanySettings['demo']>, 'brands'> | null
}

export async function companySettings(
  db: Db,
  hostname: string,
  installation: Installation,
): Promise<CompanySettings> {
  const brand = await brandForHost(db, hostname)
  const { demo, publicUrl } = installation
  const all = demo ? await db.selectFrom('brands').selectAll().orderBy('id').execute() : []
  return {
    slug: brand.slug,
    name: brand.name,
    tagline: brand.tagline,
    logo_url: brand.logo_url,
    colors: brand.colors,
    support_email: brand.support_email,
    legal_links: brand.legal_links,
    cookie_prefix: brand.cookie_prefix,
    cookie_domain: getDomain(hostname, { allowPrivateDomains: true }),
    tracking: brand.tracking,
    currency: brand.currency,
    hidden_links: brand.hidden_links,
    sandbox_payments: installation.sandboxPayments,
    demo: demo && { ...demo, brands: all.map((one) => ({ name: one.name, url: brandUrl(one, publicUrl) })) },
  }
}

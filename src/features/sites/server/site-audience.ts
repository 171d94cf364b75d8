import type { Work } from '#platform/work.ts'
import { loadSite, type SiteRow } from './read-sites.ts'

interface SiteAudience {
  site: SiteRow
  audience: { clientId: number; brandId: number; about: 'services'; siteId: number }
}

/** Who is mailed about a site, for `notifyClient`. */
export async function siteAudience(work: Work, siteId: number): Promise<SiteAudience> {
  const site = await loadSite(work, siteId)
  const { brand_id: brandId } = await work.db
    .selectFrom('services')
    .select('brand_id')
    .where('id', '=', site.service_id)
    .executeTakeFirstOrThrow()
  return { site, audience: { clientId: site.client_id, brandId, about: 'services', siteId } }
}

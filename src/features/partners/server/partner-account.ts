import { brandById, brandUrl, type Brand } from '#features/brands/server/index.ts'
import type { Work } from '#platform/work.ts'
import { ApiError } from '#shared/api/errors.ts'
import type { OwnSites } from './link-target.ts'
import { readRules, type StoredRules } from './rules.ts'

export interface PartnerAccount {
  id: number
  currency: string
  affiliate_level: string | null
  affiliate_ended: boolean
  brand: Brand
  rules: StoredRules
  sites: OwnSites
}

/** Any account, partner or not, with what the programme is for it. */
export async function loadAccount(work: Work, clientId: number): Promise<PartnerAccount> {
  const client = await work.db
    .selectFrom('clients')
    .select(['id', 'brand_id', 'currency', 'affiliate_level', 'affiliate_ended'])
    .where('id', '=', clientId)
    .executeTakeFirstOrThrow()
  const brand = await brandById(work.db, client.brand_id)
  const rules = await readRules(work)
  const portal = new URL(brandUrl(brand, work.publicUrl)).origin
  return { ...client, brand, rules, sites: { portal, hosts: rules.sites[brand.id] ?? [] } }
}

export function requirePartner(account: PartnerAccount): void {
  if (account.affiliate_level === null)
    throw new ApiError(403, 'not_a_partner', 'Join the partner programme first.')
}

import * as z from 'zod'
import { route, type Route } from '#platform/http/route.ts'
import { defineSetting } from '#platform/settings.ts'
import { asSystem, type Work } from '#platform/work.ts'
import { getRules, saveRules, type Rules } from '../contract.ts'

const schema = z.object({
  hold_days: z.int(),
  cookie_days: z.int(),
  minimum_payout: z.int(),
  friend_percent: z.number(),
  /** By brand id. */
  sites: z.record(z.string(), z.array(z.string())),
})
export type StoredRules = z.infer<typeof schema>

const setting = defineSetting('partner-rules', schema, {
  hold_days: 45,
  cookie_days: 90,
  minimum_payout: 50,
  friend_percent: 20,
  sites: {},
})

export function readRules(work: Work): Promise<StoredRules> {
  return asSystem(work, ({ db }) => setting.read(db))
}

async function presentRules(work: Work): Promise<Rules> {
  const rules = await readRules(work)
  const brands = await work.db.selectFrom('brands').select(['id', 'name']).orderBy('id').execute()
  return { ...rules, brands: brands.map((brand) => ({ ...brand, sites: rules.sites[brand.id] ?? [] })) }
}

export const ruleRoutes: Route[] = [
  route(getRules, ({ work }) => presentRules(work)),
  route(saveRules, async ({ work, body: { brands, ...numbers }, note }) => {
    const { sites } = await readRules(work)
    const changed = Object.fromEntries(brands.map((brand) => [brand.id, brand.sites]))
    await setting.write(work.db, { ...numbers, sites: { ...sites, ...changed } })
    note({ ...numbers, sites: brands.flatMap((brand) => brand.sites) })
    return presentRules(work)
  }),
]

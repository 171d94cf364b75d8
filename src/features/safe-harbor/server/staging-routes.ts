import { copyForSafeHarbor } from '#features/environments/server/index.ts'
import { lockService } from '#features/services/server/index.ts'
import { readSite } from '#features/sites/server/index.ts'
import { outsideChosenSites } from '#platform/http/authorize.ts'
import { route, type Route } from '#platform/http/route.ts'
import { conflict } from '#shared/api/errors.ts'
import * as api from '../contract.ts'
import { requireEnrolled, siteOfService, stagingIdOf } from './covered-sites.ts'
import { detectSoon } from './rounds.ts'

export const stagingRoutes: Route[] = [
  route(api.listStagingEnvironments, async ({ work, params }) => {
    const sites = await work.db
      .selectFrom('sites')
      .select(['id', 'nickname', 'environment_type', 'is_safe_harbor', 'parent_id'])
      .where('service_id', '=', params.id)
      .where('removed_at', 'is', null)
      .orderBy('id')
      .execute()
    const pairs = []
    for (const site of sites.filter(({ environment_type }) => environment_type === 'production')) {
      const copy = sites.find((other) => other.is_safe_harbor && other.parent_id === site.id)
      pairs.push({ site, staging: copy ? await readSite(work, copy.id) : null })
    }
    return pairs
  }),
  route(api.createStagingEnvironment, async ({ work, params, body, note }) => {
    // The copy would lie outside the team's reach.
    if (work.scope !== 'system' && work.scope.siteIds) throw outsideChosenSites()
    await lockService(work, params.id)
    await requireEnrolled(work, params.id)
    const site = await siteOfService(work, params.id, body.site_id)
    if (site.environment_type !== 'production')
      throw conflict('not_production', 'A staging environment is copied from a live site.')
    if (await stagingIdOf(work, site.id))
      throw conflict(
        'limit_reached',
        'This site has its safe-harbor staging environment. Delete that one first.',
      )
    const copy = await copyForSafeHarbor(work, site)
    await detectSoon(work, copy.id)
    note(body)
    return copy
  }),
]

import { sql } from 'kysely'
import { changeableSite, changeableSitesOf, startSiteTask } from '#features/sites/server/index.ts'
import { paginate } from '#platform/db/paginate.ts'
import { route, type Route } from '#platform/http/route.ts'
import { conflict } from '#shared/api/errors.ts'
import * as api from '../contract.ts'
import { requireEnrolled, siteOfService, stagingIdOf } from './covered-sites.ts'
import { detectTask } from './detect-patches.ts'
import { siteName } from './history.ts'
import { t } from './messages.ts'
import { startPatching } from './patch-site.ts'
import { taskForEach } from './task-for-each.ts'

const onStaging = sql<api.SitePatch['staging']>`(
  select json_build_object('site_id', copy.id, 'state', coalesce(tried.state, 'missing')) from sites copy
  left join site_patches tried on tried.site_id = copy.id and tried.patch_id = patch.id
  where copy.parent_id = sites.id and copy.is_safe_harbor and copy.removed_at is null)`

export const patchRoutes: Route[] = [
  route(api.listPatches, ({ work, params, query }) =>
    paginate(
      work.db
        .selectFrom('site_patches as seen')
        .innerJoin('sites', 'sites.id', 'site_id')
        .innerJoin('magento_patches as patch', 'patch.id', 'patch_id')
        .select(['patch.id', 'name', 'description', 'severity', 'seen.state', 'conflicts', 'checked_at'])
        .select([siteName, onStaging.as('staging')])
        .where((row) => row.and({ service_id: params.id, environment_type: 'production' }))
        .where('removed_at', 'is', null)
        .where('seen.state', '<>', 'not_applicable')
        .where((row) => row('is_withdrawn', '=', false).or('seen.state', '=', 'applied')),
      query,
      {
        fields: { id: sql`(patch.id, site_id)`, name: 'name', site_id: 'site_id', state: 'seen.state' },
        sortBy: 'id',
        sortOrder: 'DESC',
      },
      (row) => ({ ...row, checked_at: row.checked_at.toISOString() }),
    ),
  ),
  route(api.detectPatches, async ({ work, params }) => {
    await requireEnrolled(work, params.id)
    return taskForEach(await changeableSitesOf(work, params.id), (site) =>
      startSiteTask(work, detectTask, site, t('detect', { site: site.nickname }), { siteId: site.id }),
    )
  }),
  route(api.tryPatch, async ({ work, params, body, note }) => {
    await requireEnrolled(work, params.id)
    const stagingId = await stagingIdOf(work, (await siteOfService(work, params.id, body.site_id)).id)
    if (!stagingId)
      throw conflict('no_staging', 'Create a safe-harbor staging environment for this site first.')
    note(body)
    return { task: await startPatching(work, await changeableSite(work, stagingId), params.patchId, true) }
  }),
  ...[api.applyPatch, api.revertPatch].map((endpoint) =>
    route(endpoint, async ({ work, params, body, note }) => {
      const isApplied = endpoint === api.applyPatch
      if (isApplied) await requireEnrolled(work, params.id)
      const site = await siteOfService(work, params.id, body.site_id)
      note(body)
      return { task: await startPatching(work, site, params.patchId, isApplied) }
    }),
  ),
]

import { askHost, liveSite } from '#features/sites/server/index.ts'
import { paginate } from '#platform/db/paginate.ts'
import type { ServerFeature } from '#platform/feature.ts'
import { route } from '#platform/http/route.ts'
import type { SoftwareReport } from '#platform/ports/web-host-care.ts'
import { notFound } from '#shared/api/errors.ts'
import * as api from '../contract.ts'
import { keyOf, offerFor } from './choose-updates.ts'
import { claimJob, claimUpdates } from './own-plugins.ts'
import { approveItem, rejectItem } from './review-item.ts'
import { lookJob, updateSchedule } from './schedule.ts'
import { changeSettings, readSettings, requireWordpress } from './settings.ts'
import { startByHand } from './start-run.ts'
import { removeCopyJob } from './try-on-copy.ts'
import { presentGroup, presentRegression, selectGroups } from './upgrade-rows.ts'
import { approvalTask, lateRollBackJob, upgradeTask } from './upgrade-task.ts'

function askForSoftware(call: Parameters<typeof askHost>[0]): Promise<SoftwareReport> {
  return askHost(call, async (host, site) => host.listSoftware(requireWordpress(site).key))
}

export const updates: ServerFeature = {
  routes: [
    route(api.getUpdateSettings, async ({ work, params }) =>
      readSettings(work, (await liveSite(work, params.id)).id),
    ),
    route(api.changeUpdateSettings, async (call) => {
      const settings = await changeSettings(call)
      await claimUpdates(call.work, call.params.id)
      return settings
    }),
    route(api.listUpdates, {
      prepare: (call) => askForSoftware(call),
      async handle({ work, params }, report) {
        const settings = await readSettings(work, params.id)
        const software = report.software.map((each) => {
          const { version = null, obstacle = null } = offerFor(each, settings) ?? {}
          return { ...each, key: keyOf(each), type: each.kind, new_version: version, obstacle }
        })
        return { software, source_error: report.sourceError }
      },
    }),
    route(api.startUpgrade, { prepare: (call) => askForSoftware(call), handle: startByHand }),
    route(api.listUpgrades, ({ work, params, query }) =>
      paginate(
        selectGroups(work).where('site_id', '=', params.id),
        query,
        { fields: { id: 'id', start_date: 'created_at' }, sortBy: 'start_date', sortOrder: 'DESC' },
        presentGroup,
      ),
    ),
    route(api.getUpgrade, async ({ work, params }) => {
      const group = await selectGroups(work)
        .where((row) => row.and({ id: params.groupId, site_id: params.id }))
        .executeTakeFirst()
      if (!group) throw notFound('update run')
      const regressions = await work.db
        .selectFrom('upgrade_regressions')
        .selectAll()
        .where('group_id', '=', group.id)
        .orderBy('id')
        .execute()
      return { ...presentGroup(group), regressions: regressions.map(presentRegression) }
    }),
    route(api.approveUpgradeItem, approveItem),
    route(api.rejectUpgradeItem, rejectItem),
    route(api.getRegressionPicture, async ({ work, params, query: { kind } }) => {
      const regression = await work.db
        .selectFrom('upgrade_regressions')
        .selectAll()
        .where((row) => row.and({ id: params.regressionId, site_id: params.id }))
        .executeTakeFirst()
      const key = regression?.[`${kind}_file_key`]
      if (!key) throw notFound('picture')
      return {
        name: `${kind}-${params.regressionId}.png`,
        open: ({ platform }) => platform.ports.files.read(key),
      }
    }),
  ],
  jobs: [upgradeTask, approvalTask, lateRollBackJob, removeCopyJob, lookJob, claimJob, updateSchedule],
}

import { askHost, unlessUnreachable } from '#features/sites/server/index.ts'
import type { ServerFeature } from '#platform/feature.ts'
import { route } from '#platform/http/route.ts'
import { allows, can } from '#shared/access.ts'
import { sitesReached } from '#shared/site-limits.ts'
import * as api from '../contract.ts'
import {
  add,
  checkedSchedule,
  commandsOf,
  edit,
  presentScheduledTask,
  remove,
  runNow,
  runNowTask,
} from './manage-tasks.ts'
import { readSchedule } from './schedule.ts'

export { adoptCommand } from './manage-tasks.ts'

const values = (first: number, last: number): string[] => [
  '*',
  ...Array.from({ length: last - first + 1 }, (_, index) => String(first + index)),
]

export const scheduledTasks: ServerFeature = {
  routes: [
    route(api.listScheduledTasks, {
      prepare: (call) =>
        askHost(call, (host, site) => host.listCommandRuns(site.key)).catch(unlessUnreachable),
      async handle({ work, params, actor }, runs) {
        // Output can hold whatever the site's files do.
        const mayRead =
          allows(can('write', 'services'), actor) &&
          (sitesReached(actor.grants, 'write', ['services'])?.includes(params.id) ?? true)
        return (await commandsOf(work, params.id)).map((row) => {
          const run = runs?.find(({ id }) => id === row.id)
          return presentScheduledTask(row, work, run && { ...run, output: mayRead ? run.output : '' })
        })
      },
    }),
    route(api.addScheduledTask, add),
    route(api.editScheduledTask, (call) =>
      edit(call, { schedule: checkedSchedule(call.body, call.work).schedule, command: call.body.script }),
    ),
    route(api.enableScheduledTask, (call) => edit(call, { enabled: true })),
    route(api.disableScheduledTask, (call) => edit(call, { enabled: false })),
    route(api.deleteScheduledTask, remove),
    route(api.runScheduledTask, runNow),
    route(api.explainSchedule, ({ work, query }) => {
      const reading = readSchedule(query, work.now, work.cause.language)
      return typeof reading === 'string' ? { reading: null, fault: reading } : { reading, fault: null }
    }),
    route(api.listSchedulePresets, ({ work }) =>
      api.presets.map((preset) => ({ ...checkedSchedule(preset, work), ...preset })),
    ),
    route(api.listScheduleOptions, () => ({
      minute: values(0, 59),
      hour: values(0, 23),
      day: values(1, 31),
      month: values(1, 12),
      dayofweek: values(0, 6),
    })),
    route(api.getSystemTime, ({ work }) => ({ time: work.now.toISOString(), timezone: 'UTC' })),
  ],
  jobs: [runNowTask],
}

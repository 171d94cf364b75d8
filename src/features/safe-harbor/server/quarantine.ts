import * as z from 'zod'
import { reachSite, startSiteTask } from '#features/sites/server/index.ts'
import type { Call } from '#platform/http/route.ts'
import { defineTask } from '#platform/tasks/task.ts'
import { conflict, notFound } from '#shared/api/errors.ts'
import type { Task } from '#shared/api/live.ts'
import type { quarantineHit } from '../contract.ts'
import { siteOfService } from './covered-sites.ts'
import { record } from './history.ts'
import { t } from './messages.ts'

export const quarantineTask = defineTask({
  action: 'safe-harbor.quarantine',
  resource: 'services',
  input: z.object({ siteId: z.int(), hitId: z.int(), isHeld: z.boolean() }),
  steps: [
    {
      name: 'move',
      title: 'Move the file',
      deadlineSeconds: 150,
      async run(context, { siteId, hitId, isHeld }) {
        const { site, host } = await reachSite(context, siteId)
        const hit = await context.transact(({ db }) =>
          db.selectFrom('malware_hits').selectAll().where('id', '=', hitId).executeTakeFirstOrThrow(),
        )
        const status = isHeld ? 'quarantined' : 'restored'
        if (hit.status === status) return
        await host.setQuarantine(site.key, { id: hitId, path: hit.path }, isHeld, context.signal)
        await context.transact(async (work) => {
          await work.db.updateTable('malware_hits').set({ status }).where('id', '=', hitId).execute()
          await record(work, site, status, hit.path)
        })
      },
    },
  ],
})

/** It needs no enrolment, so that leaving safe harbor strands no file. */
export async function startMove(
  { work, params, note }: Call<typeof quarantineHit>,
  isHeld: boolean,
): Promise<{ task: Task }> {
  const hit = await work.db
    .selectFrom('malware_hits')
    .selectAll()
    .where('id', '=', params.hitId)
    .executeTakeFirst()
  if (!hit) throw notFound('file')
  const site = await siteOfService(work, params.id, hit.site_id)
  if ((hit.status === 'quarantined') === isHeld)
    throw conflict('quarantine_unchanged', `This file is ${isHeld ? 'already' : 'not'} in quarantine.`)
  note({ site_id: site.id, path: hit.path })
  const title = t(isHeld ? 'quarantine' : 'restore', { path: hit.path.slice(-100) })
  return {
    task: await startSiteTask(work, quarantineTask, site, title, { siteId: site.id, hitId: hit.id, isHeld }),
  }
}

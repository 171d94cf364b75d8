import { changeableSite, startSiteTask } from '#features/sites/server/index.ts'
import type { Call } from '#platform/http/route.ts'
import { conflict, notFound } from '#shared/api/errors.ts'
import type { Task } from '#shared/api/live.ts'
import type { approveUpgradeItem } from '../contract.ts'
import { idleSite } from './start-run.ts'
import { loadGroup, updateGroup, updateItems, type ItemRow } from './upgrade-rows.ts'
import { approvalTask } from './upgrade-task.ts'

type Review = Pick<Call<typeof approveUpgradeItem>, 'work' | 'params' | 'note'>

/** Call it with the site locked. */
async function heldItem({ work, params, note }: Review): Promise<ItemRow> {
  const item = await work.db
    .selectFrom('upgrade_items')
    .selectAll()
    .where((row) => row.and({ id: params.itemId, site_id: params.id }))
    .executeTakeFirst()
  if (!item) throw notFound('update')
  if (item.status !== 'held')
    throw conflict('not_held', 'Only an update that is held can be approved or rejected.')
  note({ slug: item.slug, version: item.to_version })
  return item
}

export async function approveItem(call: Review): Promise<{ task: Task }> {
  const { work } = call
  const site = await idleSite(work, call.params.id)
  const item = await heldItem(call)
  await updateItems(work, [item], { status: 'approved' })
  await updateGroup(work, await loadGroup(work, item.group_id), {
    state: 'running',
    finished_at: null,
    error: null,
  })
  return {
    task: await startSiteTask(work, approvalTask, site, `Update ${item.name}`, { groupId: item.group_id }),
  }
}

export async function rejectItem(call: Review): Promise<null> {
  await changeableSite(call.work, call.params.id)
  await updateItems(call.work, [await heldItem(call)], { status: 'rejected' })
  return null
}

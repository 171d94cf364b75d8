import { notifyClient } from '#features/notifications/server/index.ts'
import { siteAudience } from '#features/sites/server/index.ts'
import { publish } from '#platform/live.ts'
import type { Work } from '#platform/work.ts'
import { prose } from '#shared/language.ts'
import { upgradeScreenPath, type ItemStatus } from '../contract.ts'
import { t } from './messages.ts'
import { itemsIn, loadGroup, presentGroup, updateGroup, updateItems, type GroupRow } from './upgrade-rows.ts'

function wording(status: ItemStatus): 'live' | 'held' | 'rolled_back' | 'other' {
  return status === 'live' || status === 'held' || status === 'rolled_back' ? status : 'other'
}

/** A cause that stops every night's run is told once. */
async function isRepeat({ db }: Work, group: GroupRow): Promise<boolean> {
  if (group.type === 'manual' || group.error === null) return false
  const earlier = await db
    .selectFrom('upgrade_groups')
    .select('error')
    .where('site_id', '=', group.site_id)
    .where('id', '<', group.id)
    .orderBy('id', 'desc')
    .executeTakeFirst()
  return earlier?.error === group.error
}

export async function tellOfRun(work: Work, groupId: number): Promise<void> {
  const group = await loadGroup(work, groupId)
  const { site, audience } = await siteAudience(work, group.site_id)
  if (site.removed_at || (await isRepeat(work, group))) return
  const lines = (): string[] =>
    group.items.map(({ name, from_version: from, to_version: to, status, reason }) =>
      t('line', {
        name,
        from,
        to,
        outcome: t(`outcome.${wording(status)}`),
        reason: prose(reason ?? ''),
      }).trim(),
    )
  await notifyClient(work, audience, ({ link }) => ({
    subject: t(`subject.${wording(presentGroup(group).status)}`, { site: site.nickname }),
    text: [prose(group.error ?? ''), lines().join('\n'), link(upgradeScreenPath(site.id, group.id))]
      .filter(Boolean)
      .join('\n\n'),
  }))
}

export async function finishRun(work: Work, groupId: number): Promise<void> {
  const group = await loadGroup(work, groupId)
  if (group.state === 'finished') return
  await updateItems(work, itemsIn(group, 'pending', 'passed'), { status: 'skipped' })
  await updateItems(work, itemsIn(group, 'approved'), { status: 'held' })
  await updateGroup(work, group, { state: 'finished', finished_at: work.now })
  await publish(work, group.client_id, 'services', { topic: 'changed', feature: 'updates' })
  await tellOfRun(work, groupId)
}

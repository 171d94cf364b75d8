import type { Selectable } from 'kysely'
import { notifyClient } from '#features/notifications/server/index.ts'
import { siteAudience } from '#features/sites/server/index.ts'
import type { Tables } from '#platform/db/tables.ts'
import { publish } from '#platform/live.ts'
import type { Work } from '#platform/work.ts'
import { locale, reader } from '#shared/language.ts'
import { uptimeScreenPath, type Outage } from '../contract.ts'
import { t } from './messages.ts'

export type OutageRow = Selectable<Tables['site_outages']>
export type Failure = Pick<Outage, 'cause' | 'http_status'>

export function describeOutage(site: string, { cause, http_status }: Failure): string {
  return t(`cause.${cause}`, { site, status: http_status ?? 0 })
}

export function presentOutage(row: OutageRow, now: Date): Outage {
  return {
    ...row,
    start_date: row.started_at.toISOString(),
    end_date: row.ended_at?.toISOString() ?? null,
    minutes: Math.round(((row.ended_at ?? now).getTime() - row.started_at.getTime()) / 60_000),
  }
}

async function announce(work: Work, { client_id }: OutageRow): Promise<void> {
  for (const feature of ['uptime', 'home'])
    await publish(work, client_id, 'services', { topic: 'changed', feature })
}

export async function confirmOutage(work: Work, outage: OutageRow, failure: Failure): Promise<void> {
  await work.db
    .updateTable('site_outages')
    .set({ ...failure, is_confirmed: true })
    .where('id', '=', outage.id)
    .execute()
  await announce(work, outage)
  const { site, audience } = await siteAudience(work, outage.site_id)
  await notifyClient(work, audience, ({ link }) => ({
    subject: t('downSubject', { site: site.nickname }),
    text: t('downText', {
      cause: describeOutage(site.nickname, failure),
      time: outage.started_at.toLocaleString(locale(), {
        dateStyle: 'medium',
        timeStyle: 'long',
        timeZone: reader().timeZone,
      }),
      link: link(uptimeScreenPath(site.id)),
    }),
  }))
}

/** `isBack` is false for a site that is no longer checked. A single failed check leaves no trace. */
export async function endOutage(
  work: Work,
  outage: OutageRow,
  { isBack }: { isBack: boolean },
): Promise<void> {
  if (!outage.is_confirmed)
    return void (await work.db.deleteFrom('site_outages').where('id', '=', outage.id).execute())
  await work.db.updateTable('site_outages').set({ ended_at: work.now }).where('id', '=', outage.id).execute()
  await announce(work, outage)
  if (!isBack) return
  const { site, audience } = await siteAudience(work, outage.site_id)
  const { minutes } = presentOutage(outage, work.now)
  await notifyClient(work, audience, ({ link }) => ({
    subject: t('upSubject', { site: site.nickname }),
    text: t('upText', { site: site.nickname, minutes, link: link(uptimeScreenPath(site.id)) }),
  }))
}

import { sql } from 'kysely'
import * as z from 'zod'
import { notifyClient } from '#features/notifications/server/index.ts'
import { siteScreenPath } from '#features/sites/contract.ts'
import { loadSite, reachSite, siteAudience, siteLane } from '#features/sites/server/index.ts'
import { defineJob, defineSchedule, type JobContext } from '#platform/jobs/job.ts'
import { Refusal } from '#platform/ports/refusal.ts'
import type { Work } from '#platform/work.ts'
import { prose } from '#shared/language.ts'
import { defineMessages } from '#shared/messages.ts'
import { addBackup, repositoryOf } from './backup-rows.ts'
import { failBackup, longSeconds, makeBackup } from './make-backup.ts'

const t = defineMessages('backups-mail', {
  en: {
    subject: 'The daily backup of {{site}} failed',
    text: '{{reason}}\n\nEarlier backups are kept, and it is tried again every day. We will not write again while it fails for this reason.\n\n{{link}}',
  },
})

/** Removes from the storage what has no row. */
async function prune(context: JobContext, siteId: number): Promise<void> {
  const { site, host } = await reachSite(context, siteId)
  const rows = await context.transact(({ db }) =>
    db.selectFrom('site_backups').select(['snapshot_id', 'status']).where('site_id', '=', siteId).execute(),
  )
  // A clone backs its source up from another lane, and that snapshot has no id here yet. The next pruning catches up.
  if (rows.some(({ status }) => status === 'creating')) return
  await host.pruneBackups(
    repositoryOf(context.platform, site),
    rows.flatMap((row) => row.snapshot_id ?? []),
    context.signal,
  )
}

export const pruneJob = defineJob({
  name: 'backups.prune',
  input: z.object({ siteId: z.int() }),
  attempts: 3,
  deadlineSeconds: longSeconds,
  run: (context, { siteId }) => prune(context, siteId),
})

export function startPruning(work: Work, siteId: number): Promise<void> {
  return pruneJob.enqueue(work, { siteId }, { lane: siteLane(siteId) })
}

/** A live site's backup expires only once a newer one is verified, so a run of failures loses nothing. */
async function expire(work: Work, siteId: number | null): Promise<number[]> {
  const gone = await work.db
    .deleteFrom('site_backups')
    .where('expires_at', '<=', work.now)
    .where(
      siteId === null
        ? sql<boolean>`site_id in (select id from sites where removed_at is not null)`
        : sql<boolean>`site_id = ${siteId} and (status = 'failed' or id < (
            select max(id) from site_backups where site_id = ${siteId} and verified_at is not null and type <> 'stencil'))`,
    )
    .returning('site_id')
    .execute()
  return [...new Set(gone.map((row) => row.site_id))]
}

/** The cause may be the site's own, such as a broken view, and would then fail every backup until somebody mends it. */
async function tellOfRefusal(work: Work, siteId: number, backupId: number, reason: string): Promise<void> {
  const before = await work.db
    .selectFrom('site_backups')
    .select('error')
    .where((row) => row.and({ site_id: siteId, type: 'daily' }))
    .where('id', '<', backupId)
    .orderBy('id', 'desc')
    .executeTakeFirst()
  const { site, audience } = await siteAudience(work, siteId)
  if (site.removed_at || before?.error === reason) return
  await notifyClient(work, audience, ({ link }) => ({
    subject: t('subject', { site: site.nickname }),
    text: t('text', { reason: prose(reason), link: link(`${siteScreenPath(siteId)}/backups`) }),
  }))
}

export const dailyBackupJob = defineJob({
  name: 'backups.daily-site',
  input: z.object({ siteId: z.int(), backupId: z.int() }),
  deadlineSeconds: 2 * longSeconds,
  // It is not tried again, because waiting would hold up every change to the site. Tomorrow's is the retry.
  async run(context, { siteId, backupId }) {
    try {
      await makeBackup(context, backupId, { verify: true })
      if ((await context.transact((work) => expire(work, siteId))).length > 0) await prune(context, siteId)
    } catch (error) {
      context.platform.log.warn({ err: error, siteId }, 'A daily backup failed')
      await context.transact(async (work) => {
        await failBackup(work, backupId)
        if (error instanceof Refusal) await tellOfRefusal(work, siteId, backupId, error.message)
        await expire(work, siteId)
      })
    }
  },
})

export const dailyBackups = defineSchedule({
  name: 'backups.daily',
  everyMinutes: 1440,
  run: ({ transact }) =>
    transact(async (work) => {
      const today = `${work.now.toISOString().slice(0, 10)}T00:00:00Z`
      const due = await work.db
        .selectFrom('sites')
        .select('id')
        .where('state', '=', 'stable')
        .where('removed_at', 'is', null)
        .where(
          sql<boolean>`not exists (select from site_backups where site_id = sites.id and type = 'daily' and created_at >= ${today})`,
        )
        .orderBy('id')
        .forNoKeyUpdate()
        .execute()
      for (const { id } of due) {
        const backupId = await addBackup(work, await loadSite(work, id), 'daily')
        await dailyBackupJob.enqueue(work, { siteId: id, backupId }, { lane: siteLane(id) })
      }
      for (const siteId of await expire(work, null)) await startPruning(work, siteId)
    }),
})

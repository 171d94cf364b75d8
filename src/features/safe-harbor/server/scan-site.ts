import type { Updateable } from 'kysely'
import * as z from 'zod'
import { notifyClient } from '#features/notifications/server/index.ts'
import { reachSite, siteAudience } from '#features/sites/server/index.ts'
import type { Tables } from '#platform/db/tables.ts'
import { defineJob, type JobContext } from '#platform/jobs/job.ts'
import { Refusal } from '#platform/ports/refusal.ts'
import type { ScanReport } from '#platform/ports/web-host-harbor.ts'
import { defineTask } from '#platform/tasks/task.ts'
import type { Work } from '#platform/work.ts'
import { safeHarborPath, type MalwareScan } from '../contract.ts'
import { announceChange, record } from './history.ts'
import { t } from './messages.ts'

const input = z.object({ siteId: z.int(), scanId: z.int() })
type Scanning = z.infer<typeof input>
const deadlineSeconds = 3800

/** One scan at a time on a host. A scan only reads, so changes to the site need not wait for it. */
export function scanLane(site: { host_id: number }): string {
  return `malware-scan:${site.host_id}`
}

export async function addScan(
  work: Work,
  { id: siteId, client_id }: { id: number; client_id: number },
  type: MalwareScan['type'],
): Promise<Scanning> {
  const { id } = await work.db
    .insertInto('malware_scans')
    .values({ client_id, site_id: siteId, type, status: 'running', created_at: work.now })
    .returning('id')
    .executeTakeFirstOrThrow()
  return { siteId, scanId: id }
}

/** False if it was finished already. */
async function finish(work: Work, id: number, result: Updateable<Tables['malware_scans']>): Promise<boolean> {
  const row = await work.db
    .updateTable('malware_scans')
    .set(result)
    .where((scan) => scan.and({ id, status: 'running' }))
    .returning('client_id')
    .executeTakeFirst()
  if (row) await announceChange(work, row.client_id)
  return row !== undefined
}

async function saveHits(work: Work, siteId: number, { hits, isComplete }: ScanReport): Promise<void> {
  const { site, audience } = await siteAudience(work, siteId)
  const open = await work.db
    .selectFrom('malware_hits')
    .select(['id', 'path'])
    .where((hit) => hit.and({ site_id: siteId, status: 'found' }))
    .forUpdate()
    .execute()
  const [flagged, known] = [hits, open].map((list) => new Set(list.map(({ path }) => path)))
  const gone = open.filter(({ path }) => isComplete && !flagged?.has(path)).map(({ id }) => id)
  if (gone.length > 0)
    await work.db.updateTable('malware_hits').set({ status: 'gone' }).where('id', 'in', gone).execute()

  const fresh = hits.filter(({ path }) => !known?.has(path))
  if (fresh.length === 0) return
  const common = { client_id: site.client_id, site_id: siteId, status: 'found', found_at: work.now } as const
  await work.db
    .insertInto('malware_hits')
    .values(fresh.map((hit) => ({ ...hit, ...common })))
    .execute()
  await record(work, site, 'malware_found', String(fresh.length))
  const paths = fresh.slice(0, 20).map(({ path }) => path.replace(/\p{Cc}/gu, ' '))
  await notifyClient(work, audience, ({ link }) => ({
    subject: t('found', { count: fresh.length, site: site.nickname }),
    text: [paths.join('\n'), t('foundText'), link(`${safeHarborPath(site.service)}/malware-scans`)].join(
      '\n\n',
    ),
  }))
}

async function scan(context: JobContext, { siteId, scanId }: Scanning): Promise<void> {
  const { site, host } = await reachSite(context, siteId)
  const sets = await context.transact(({ db }) =>
    db.selectFrom('malware_rule_sets').select('rules').where('is_enabled', '=', true).orderBy('id').execute(),
  )
  try {
    if (sets.length === 0) throw new Refusal('no_rules', t('noRules'))
    const report = await host.scanForMalware(
      site.key,
      sets.map(({ rules }) => rules),
      context.signal,
    )
    const result = { scanner: report.scanner, hit_count: report.hits.length, is_complete: report.isComplete }
    await context.transact(async (work) => {
      if (await finish(work, scanId, { status: 'completed', ...result })) await saveHits(work, siteId, report)
    })
  } catch (error) {
    if (error instanceof Refusal)
      await context.transact((work) => finish(work, scanId, { status: 'failed', error: error.message }))
    throw error
  }
}

async function giveUp(work: Work, { scanId }: Scanning): Promise<void> {
  await finish(work, scanId, { status: 'failed', error: t('unfinished') })
}

export const scanTask = defineTask({
  action: 'safe-harbor.scan',
  resource: 'services',
  input,
  steps: [
    { name: 'scan', title: 'Read the site’s files', deadlineSeconds, attempts: 3, run: scan, undo: giveUp },
  ],
})

/** The daily scan, which would only crowd the customer's list of tasks. */
export const scanJob = defineJob({
  name: 'safe-harbor.scheduled-scan',
  input,
  deadlineSeconds,
  run: (context, scanning) =>
    scan(context, scanning).catch((error: unknown) => {
      context.platform.log.warn({ err: error, ...scanning }, 'A malware scan failed')
      return context.transact((work) => giveUp(work, scanning))
    }),
})

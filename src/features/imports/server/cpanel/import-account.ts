import { sql } from 'kysely'
import { addBackup, failBackup, makeBackup } from '#features/backups/server/index.ts'
import {
  applySite,
  changeableSite,
  loadSite,
  reachSite,
  updateSite,
  type SiteRow,
} from '#features/sites/server/index.ts'
import type { JobContext } from '#platform/jobs/job.ts'
import { Refusal } from '#platform/ports/refusal.ts'
import type { ImportReport } from '#platform/ports/web-host-data.ts'
import type { WebHost } from '#platform/ports/web-host.ts'
import type { Work } from '#platform/work.ts'
import { sum } from '#shared/money.ts'
import type { Report } from '../../contract.ts'
import { cpanelInput } from '../../cpanel-calls.ts'
import type { Running } from '../runs.ts'
import { readAccount } from './account.ts'
import { addAddresses, type Boxes } from './addresses.ts'
import { addTasks } from './cron.ts'
import { addDatabases } from './databases.ts'
import { addDomains, addressesFor } from './domains.ts'
import type { Logins } from './logins.ts'
import { mailEntries, readIdentities, type Delivery } from './maildirs.ts'
import { t } from './messages.ts'
import type { Move } from './move.ts'
import { openArchive, type OpenArchive } from './open-archive.ts'
import { noteOtherSettings } from './other-settings.ts'
import { readArchive, type Entry } from './read-archive.ts'
import { siteEntries } from './site-files.ts'
import { surveyArchive } from './survey.ts'
import { Tally } from './tally.ts'
import { writeTar } from './write-tar.ts'
import { addZones } from './zones.ts'

interface Import extends Move {
  context: JobContext
  running: Running
  archive: OpenArchive
  host: WebHost
}

async function passOver(entries: AsyncIterable<Entry>): Promise<undefined> {
  for await (const entry of entries) void entry
}

async function addSiteRows(work: Work, move: Move): Promise<{ site: SiteRow; logins: Logins }> {
  await changeableSite(work, move.siteId)
  await addDomains(work, move)
  return { logins: await addDatabases(work, move), site: await loadSite(work, move.siteId) }
}

async function addServiceRows(work: Work, move: Move, mailObstacle: string | null): Promise<Boxes> {
  await changeableSite(work, move.siteId)
  const boxes = await addAddresses(work, move, mailObstacle)
  await addTasks(work, move)
  await addZones(work, move)
  return boxes
}

async function backUpFirst({ context, running, archive, siteId }: Import): Promise<void> {
  await running.progress({ step: t('backingUp'), done: 0, total: 0 })
  const id = await context.transact(async (work) =>
    addBackup(work, await changeableSite(work, siteId), 'safety', t('backupNote', { name: archive.name })),
  )
  await makeBackup(context, id, { verify: false }).catch(async (error: unknown) => {
    await context.transact((work) => failBackup(work, id))
    throw error
  })
}

async function bringFiles(move: Import, { site, logins }: { site: SiteRow; logins: Logins }): Promise<void> {
  const { context, running, archive, host, account, survey, tally } = move
  const entries = siteEntries(readArchive(archive.during(t('sendingFiles'))), move, logins)
  if (!move.replacesSite) return passOver(entries)
  const [{ root, domain }, [oldHome]] = [account.site, account.homes]
  const oldRoot = oldHome + root.slice('homedir'.length)
  const plan = {
    databases: [...logins.databases.values()],
    addresses: addressesFor(move, site),
    oldHome,
    oldRoot,
  }
  tally.change('files', root, t('replacesSite'))

  let counted: ImportReport | undefined
  if (running.isDryRun) await passOver(entries)
  else {
    await applySite(context, site.id)
    counted = await host.importSite(site.key, plan, writeTar(entries), context.signal)
    await context.transact(async (work) => {
      await updateSite(work, site.id, { web_root: account.site.webRoot })
      await work.db
        .insertInto('cpanel_sites')
        .values({ site_id: site.id, client_id: site.client_id, domain })
        .onConflict((held) => held.column('site_id').doUpdateSet({ domain }))
        .execute()
    })
  }
  const [files, left_out] = [tally.of('files', 'added'), tally.of('files', 'left_out')]
  tally.checks.push({ name: t('files'), source: files + left_out, left_out, here: counted?.files ?? files })
  const tablesOf = (names: Iterable<string>): number =>
    sum([...names].map((name) => survey.dumps.get(name)?.tables ?? 0))
  const [source, tables] = [tablesOf(survey.dumps.keys()), tablesOf(logins.databases.keys())]
  if (source > 0 && counted?.tables !== null)
    tally.checks.push({
      name: t('tables'),
      source,
      left_out: source - tables,
      here: counted?.tables ?? tables,
    })
}

async function bringMail(move: Import, { key }: SiteRow, boxes: Boxes): Promise<void> {
  const { context, running, archive, host, survey, tally } = move
  if (!survey.folders.has('homedir/mail')) return
  const messagesIn = async (id: number): Promise<Set<string>> =>
    readIdentities(await host.listMessages(key, id, context.signal))
  const delivery: Delivery = { boxes, held: new Map(), expected: new Map() }
  for (const id of boxes.values()) {
    delivery.expected.set(id, [])
    // In a dry run the host may have no mail server running yet.
    if (!running.isDryRun || tally.of('boxes', 'present') > 0) delivery.held.set(id, await messagesIn(id))
  }
  const entries = mailEntries(readArchive(archive.during(t('sendingMail'))), move, delivery)
  const isSent = !running.isDryRun && boxes.size > 0
  await (isSent ? host.importMail(key, writeTar(entries), context.signal) : passOver(entries))

  let here = 0
  for (const [id, expected] of delivery.expected) {
    const held = isSent ? await messagesIn(id) : undefined
    here += expected.filter((identity) => held?.has(identity) ?? true).length
  }
  const left_out = tally.of('messages', 'left_out')
  const source = tally.of('messages', 'added') + tally.of('messages', 'present') + left_out
  if (source > 0) tally.checks.push({ name: t('messages'), source, left_out, here })
}

/** Makes the rows that an import would, and takes them back. */
async function rehearse(move: Import, mailObstacle: string | null): Promise<void> {
  const { boxes, ...rows } = await move.context.transact(async (work) => {
    await sql`savepoint rehearsal`.execute(work.db)
    const made = { ...(await addSiteRows(work, move)), boxes: await addServiceRows(work, move, mailObstacle) }
    await sql`rollback to savepoint rehearsal`.execute(work.db)
    return made
  })
  await bringFiles(move, rows)
  await bringMail(move, rows.site, boxes)
}

/** DNS comes after the files, so that no zone leads to a site that could not be filled. */
async function carryOut(move: Import, mailObstacle: string | null): Promise<void> {
  const { context, running, host } = move
  if (move.replacesSite) await backUpFirst(move)
  const rows = await context.transact((work) => addSiteRows(work, move))
  await bringFiles(move, rows)
  await running.progress({ step: t('settingUp'), done: 0, total: 0 })
  const boxes = await context.transact((work) => addServiceRows(work, move, mailObstacle))
  await applySite(context, move.siteId)
  if (boxes.size > 0) await host.confirmMail(rows.site.key, context.signal)
  await bringMail(move, rows.site, boxes)
}

/** Reads the archive three times: to check it, for the files and databases, and for the mail. */
export async function importAccount(context: JobContext, running: Running): Promise<Report> {
  const input = cpanelInput.parse(running.input)
  const archive = await openArchive(context, running, input.archive_id)
  const survey = await surveyArchive(archive.during(t('checking')))
  const account = readAccount(survey, input.domain)
  const earlier = await context.transact(({ db }) =>
    db.selectFrom('cpanel_sites').select('domain').where('site_id', '=', input.site_id).executeTakeFirst(),
  )
  if (earlier && earlier.domain !== account.site.domain && !input.replace)
    throw new Refusal('site_taken', t('otherImport', earlier))

  const { host } = await reachSite(context, input.site_id)
  const { obstacle } = await host.describeMail(context.signal)
  const { nameservers } = context.platform.ports.dns.server
  const [tally, replacesSite] = [new Tally(), !earlier || input.replace]
  const move = {
    context,
    running,
    archive,
    host,
    survey,
    account,
    tally,
    nameservers,
    replacesSite,
    siteId: input.site_id,
  }
  await (running.isDryRun ? rehearse : carryOut)(move, obstacle)
  noteOtherSettings(move)
  await running.note(tally.notes)
  return tally.report
}

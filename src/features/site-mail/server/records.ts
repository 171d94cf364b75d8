import { changeZone, lockZone, zoneHolding } from '#features/dns/server/index.ts'
import { changeableSite, ownMailDomains, type SiteRow } from '#features/sites/server/index.ts'
import { requireAccess } from '#platform/http/authorize.ts'
import type { Call } from '#platform/http/route.ts'
import type { Work } from '#platform/work.ts'
import { can } from '#shared/access.ts'
import { conflict, invalid } from '#shared/api/errors.ts'
import type { MailRecord, makeMailRecords } from '../contract.ts'
import { planRecords, type PlannedRecord, type ZoneRecord } from './plan-records.ts'

type Planner = <Held extends ZoneRecord>(domain: string, zone: readonly Held[]) => PlannedRecord<Held>[]

async function plannerFor({ db }: Work, site: SiteRow): Promise<Planner | undefined> {
  const mail = await db.selectFrom('site_mail').selectAll().where('site_id', '=', site.id).executeTakeFirst()
  if (!mail) return undefined
  const host = { exchanger: site.temp_domain, ip: site.ip, selector: site.key, publicKey: mail.public_key }
  return (domain, zone) =>
    planRecords(domain, host, zone).filter(({ purpose }) => mail.local_delivery || purpose !== 'MX')
}

export async function mailRecords(work: Work, site: SiteRow): Promise<MailRecord[]> {
  const plan = await plannerFor(work, site)
  if (!plan) return []
  const records: MailRecord[] = []
  for (const domain of ownMailDomains(site)) {
    const zone = await zoneHolding(work, site.client_id, domain)
    const held = zone
      ? await work.db
          .selectFrom('dns_records')
          .select(['host', 'type', 'target'])
          .where('zone_id', '=', zone.id)
          .where('type', 'in', ['MX', 'TXT'])
          .execute()
      : []
    for (const { replaces, status, ...record } of plan(domain, held)) {
      const conflicts = status === 'conflict' ? replaces.map(({ target }) => target) : []
      records.push({
        ...record,
        domain,
        conflicts,
        zone_id: zone?.id ?? null,
        status: zone ? status : 'no_zone',
      })
    }
  }
  return records
}

export async function makeRecords({
  work,
  actor,
  params,
  body,
  note,
}: Call<typeof makeMailRecords>): Promise<MailRecord[]> {
  requireAccess(can('write', 'dns'), actor)
  const site = await changeableSite(work, params.id)
  if (!ownMailDomains(site).includes(body.domain))
    throw invalid({ domain: 'This is none of the site’s mail domains' })
  const plan = await plannerFor(work, site)
  if (!plan) throw conflict('no_mail', 'Add a mailbox or an alias first.')
  const zone = await zoneHolding(work, site.client_id, body.domain)
  if (!zone) throw conflict('no_zone', 'Add a DNS zone for the domain first.')

  const open = await lockZone(work, site.client_id, zone.id)
  const due = plan(body.domain, open.records).filter(({ status }) => status !== 'present')
  const astray = due.find(({ status }) => status === 'conflict')
  if (astray && !body.replace) {
    const targets = astray.replaces.map(({ target }) => target).join(', ')
    throw conflict(
      'record_conflict',
      `Mail for ${body.domain} goes to ${targets}. To bring it here, replace those records.`,
    )
  }
  const replaced = new Set(due.flatMap(({ replaces }) => replaces))
  const added = due.map(({ host, type, target }) => ({ host, type, target, ttl: zone.ttl }))
  const kept = open.records.filter((record) => !replaced.has(record))
  await changeZone(work, open, [...kept, ...added], { kind: replaced.size > 0 ? 'edit' : 'add' })
  note(body)
  return mailRecords(work, site)
}

/** Publishes the site's DKIM key, if it has mail and the domain's zone is kept here. */
export async function addSigningRecord(work: Work, site: SiteRow, domain: string): Promise<void> {
  const [plan, zone] = [await plannerFor(work, site), await zoneHolding(work, site.client_id, domain)]
  if (!plan || !zone) return
  const open = await lockZone(work, site.client_id, zone.id)
  const added = plan(domain, open.records)
    .filter(({ purpose, replaces }) => purpose === 'DKIM' && replaces.length === 0)
    .map(({ host, type, target }) => ({ host, type, target, ttl: zone.ttl }))
  await changeZone(work, open, [...open.records, ...added], { kind: 'import' })
}

import { isIPv6 } from 'node:net'
import { changeZone, lockZone, zoneHolding } from '#features/dns/server/index.ts'
import { changeableSite, type SiteRow } from '#features/sites/server/index.ts'
import { requireAccess } from '#platform/http/authorize.ts'
import type { Call } from '#platform/http/route.ts'
import type { Work } from '#platform/work.ts'
import { can } from '#shared/access.ts'
import { conflict, invalid } from '#shared/api/errors.ts'
import type { makeDomainRecords, NeededRecord } from '../contract.ts'

const addressTypes = ['A', 'AAAA', 'CNAME', 'ALIAS'] as const

/** One for each of the site's own domains. */
export async function neededRecords(work: Work, site: SiteRow): Promise<NeededRecord[]> {
  const own = site.pointers.filter((pointer) => pointer.registered_domain).map(({ domain }) => domain)
  const providers = [site.temp_domain, ...site.pointers.map(({ domain }) => domain)].filter(
    (domain) => !own.includes(domain),
  )
  const needed: (NeededRecord & { targets: string[] })[] = []
  for (const host of own) {
    const zone = await zoneHolding(work, site.client_id, host)
    const records = zone
      ? await work.db
          .selectFrom('dns_records')
          .select(['type', 'target'])
          .where('zone_id', '=', zone.id)
          .where('host', '=', host)
          .where('type', 'in', addressTypes)
          .execute()
      : []
    const conflicts = records.filter(({ target }) => ![site.ip, ...own, ...providers].includes(target))
    const inZone = conflicts.length > 0 ? 'conflict' : records.length > 0 ? 'present' : 'missing'
    needed.push({
      host,
      type: isIPv6(site.ip) ? 'AAAA' : 'A',
      target: site.ip,
      zone: zone ?? null,
      status: zone ? inZone : 'no_zone',
      conflicts,
      targets: records.map(({ target }) => target),
    })
  }
  // A CNAME is only as good as the domain that it names.
  const astray = needed.filter(({ status }) => status === 'missing' || status === 'conflict')
  return needed.map(({ targets, ...record }) =>
    record.status === 'present' && astray.some(({ host }) => targets.includes(host))
      ? { ...record, status: 'missing' }
      : record,
  )
}

export async function makeRecords({
  work,
  actor,
  params,
  body,
  note,
}: Call<typeof makeDomainRecords>): Promise<SiteRow> {
  requireAccess(can('write', 'dns'), actor)
  const site = await changeableSite(work, params.id)
  const chosen = (await neededRecords(work, site)).filter(({ host }) => host === (body.domain ?? host))
  if (body.domain && chosen.length === 0) throw invalid({ domain: 'This is none of the site’s own domains' })
  if (!chosen.some(({ zone }) => zone)) throw conflict('no_zone', 'Add a DNS zone for the domain first.')
  const made: string[] = []
  for (const { host, type, target, zone, status, conflicts } of chosen) {
    if (!zone || status === 'present') continue
    if (status === 'conflict' && !body.replace) {
      const targets = conflicts.map((record) => record.target).join(', ')
      throw conflict('record_conflict', `${host} leads to ${targets}. To point it here, replace its records.`)
    }
    const open = await lockZone(work, site.client_id, zone.id)
    const kept = open.records.filter(
      (record) => record.host !== host || !addressTypes.some((name) => name === record.type),
    )
    const kind = status === 'conflict' ? 'edit' : 'add'
    await changeZone(work, open, [...kept, { host, type, target, ttl: open.zone.ttl }], { kind, force: true })
    made.push(host)
  }
  note({ domains: made, replace: body.replace })
  return site
}

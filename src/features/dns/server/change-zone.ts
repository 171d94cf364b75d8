import { sql } from 'kysely'
import * as z from 'zod'
import { defineEvent } from '#platform/events.ts'
import type { Work } from '#platform/work.ts'
import { conflict, invalid, notFound } from '#shared/api/errors.ts'
import type { ChangeKind, RecordData } from '../contract.ts'
import { valueKey, zoneFaults } from '../rules/check-zone.ts'
import { deltaBetween, without, type StoredRecord, type WantedRecord } from '../rules/difference.ts'
import { nextSerial } from '../rules/write-zone.ts'
import { queuePublication } from './publish-zone.ts'
import { loadRecords, type ZoneRow } from './read-zones.ts'
import { restrictionsOf } from './restrictions.ts'

const changesKept = 200

export const recordsChanged = defineEvent('dns.records-changed', z.object({ domain: z.string() }))

export interface OpenZone {
  zone: ZoneRow
  records: StoredRecord[]
}

/** Every change starts here, so that it is checked against the zone as it then is. */
export async function lockZone(work: Work, clientId: number, id: number): Promise<OpenZone> {
  const zone = await work.db
    .selectFrom('dns_zones')
    .selectAll()
    .where('id', '=', id)
    .where('client_id', '=', clientId)
    .forNoKeyUpdate()
    .executeTakeFirst()
  if (!zone) throw notFound('zone')
  return { zone, records: await loadRecords(work, id) }
}

/** The first protected record that would be gone. A new TTL harms none. */
export async function protectedLoss(
  work: Work,
  { zone, records }: OpenZone,
  wanted: readonly RecordData[],
): Promise<string | undefined> {
  const restrictions = await restrictionsOf(work, zone)
  const lost = without(records, wanted).find((record) => restrictions(record).length > 0)
  if (!lost) return undefined
  const dependent = restrictions(lost).includes('site') ? 'One of your sites' : 'The whole zone'
  return `${dependent} depends on the ${lost.type} record of ${lost.host}.`
}

export async function announceChange(
  work: Work,
  zone: ZoneRow,
  changes: { dnssec?: boolean } = {},
): Promise<void> {
  await work.db
    .updateTable('dns_zones')
    .set({ ...changes, serial: nextSerial(zone.serial, work.now), publish_error: null })
    .where('id', '=', zone.id)
    .execute()
  await queuePublication(work, zone.domain)
}

/** Three statements however many records there are. A record that stays keeps its id. */
async function storeRecords(
  { db }: Work,
  { zone, records }: OpenZone,
  wanted: readonly WantedRecord[],
): Promise<void> {
  const stored = new Map(records.map((record) => [record.id, record]))
  const ids = new Map(records.map((record) => [valueKey(record), record.id]))
  const rows = wanted.map((record) => ({ ...record, id: record.id ?? ids.get(valueKey(record)) }))
  const kept = new Set(rows.map(({ id }) => id))
  const changed = rows.filter((row) => {
    const before = stored.get(row.id ?? 0)
    return !before || before.ttl !== row.ttl || valueKey(before) !== valueKey(row)
  })
  const json = JSON.stringify(changed, ['id', 'host', 'type', 'target', 'ttl'])
  const given = sql`jsonb_to_recordset(${json}::jsonb) as given (id integer, host text, type text, target text, ttl integer)`

  await sql`delete from dns_records where id = any(${[...stored.keys()].filter((id) => !kept.has(id))})`.execute(
    db,
  )
  await sql`
    update dns_records set host = given.host, type = given.type, target = given.target, ttl = given.ttl
    from ${given} where dns_records.id = given.id`.execute(db)
  await sql`
    insert into dns_records (client_id, zone_id, host, type, target, ttl)
    select ${zone.client_id}::integer, ${zone.id}::integer, host, type, target, ttl from ${given} where id is null`.execute(
    db,
  )
}

/** Makes a locked zone hold `wanted`. `force` lifts the protection of records, never the zone's rules. */
export async function changeZone(
  work: Work,
  open: OpenZone,
  wanted: readonly WantedRecord[],
  { kind, force = false }: { kind: ChangeKind; force?: boolean },
): Promise<void> {
  const { zone, records } = open
  const [fault] = zoneFaults(wanted, zone.domain)
  if (fault) throw invalid({ [fault.field]: fault.message })
  const loss = force ? undefined : await protectedLoss(work, open, wanted)
  if (loss) throw conflict('protected_record', `${loss} To change it anyway, force the change.`)
  const { added, removed } = deltaBetween(records, wanted)
  if (added.length + removed.length === 0) return

  await storeRecords(work, open, wanted)
  const entry = {
    client_id: zone.client_id,
    zone_id: zone.id,
    user_id: work.cause.userId,
    kind,
    created_at: work.now,
  }
  await work.db
    .insertInto('dns_changes')
    .values({ ...entry, added: JSON.stringify(added), removed: JSON.stringify(removed) })
    .execute()
  await sql`delete from dns_changes where id in (
    select id from dns_changes where zone_id = ${zone.id} order by id desc offset ${changesKept})`.execute(
    work.db,
  )
  await announceChange(work, zone)
  await recordsChanged.emit(work, { domain: zone.domain })
}

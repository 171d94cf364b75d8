import type { Work } from '#platform/work.ts'
import { defineMessages } from '#shared/messages.ts'
import type { RecordData } from '../contract.ts'
import { setKey, valueKey, zoneFaults } from '../rules/check-zone.ts'
import { withRecords, type WantedRecord } from '../rules/difference.ts'
import { readZoneFile } from '../rules/read-zone-file.ts'
import { createZone } from './add-zone.ts'
import { changeZone, lockZone } from './change-zone.ts'
import { zoneHolding } from './zone-holding.ts'

const t = defineMessages('dns.adoption', {
  en: {
    ourServers: 'The zone has our name servers.',
    differs: 'The zone here has its own {{type}} record for this name, which stays.',
  },
})

interface Adoption {
  clientId: number
  domain: string
  file: string
  nameservers: readonly string[]
  /** Gets the file's records, and gives those that should come over. */
  adapt: (records: RecordData[]) => RecordData[]
}

interface Adopted {
  isNew: boolean
  added: number
  present: number
  leftOut: { item: string; reason: string }[]
}

const isPolicy = ({ type, target }: RecordData): boolean =>
  type === 'TXT' && /^v=(spf1|DMARC1)\b/i.test(target)
/** A name has any number of texts, but one policy, and one answer of any other type. */
const slotOf = (record: RecordData): string =>
  record.type === 'TXT' && !isPolicy(record) ? valueKey(record) : setKey(record)

/** Adds another host's zone file to the account's zone, which is made if need be. No record is removed. */
export async function adoptZone(work: Work, adoption: Adoption): Promise<Adopted> {
  const { clientId, domain, file, nameservers, adapt } = adoption
  const held = await zoneHolding(work, clientId, domain)
  const id = held?.domain === domain ? held.id : await createZone(work, clientId, domain, nameservers)
  const open = await lockZone(work, clientId, id)
  const { records, remarks } = readZoneFile(file, open.zone)
  const unread = remarks.filter(({ unsupported }) => unsupported)
  const result: Adopted = {
    isNew: held?.id !== id,
    added: 0,
    present: 0,
    leftOut: unread.map(({ text, message }) => ({ item: text, reason: message })),
  }
  const leaveOut = (record: RecordData, reason: string): void =>
    void result.leftOut.push({ item: valueKey(record), reason })

  const [values, slots] = [new Set(open.records.map(valueKey)), new Set(open.records.map(slotOf))]
  const fresh: RecordData[] = []
  for (const record of adapt(records)) {
    if (values.has(valueKey(record))) result.present += 1
    else if (record.type === 'NS' && record.host === domain) leaveOut(record, t('ourServers'))
    else if (slots.has(slotOf(record))) leaveOut(record, t('differs', { type: record.type }))
    else fresh.push(record)
  }

  let wanted: WantedRecord[] = open.records
  // Halving finds the few records that break a rule without checking the zone once for each of thousands.
  function add(some: RecordData[]): void {
    const tried = withRecords(wanted, some)
    const [[fault], [first]] = [zoneFaults(tried, domain), some]
    if (!fault) {
      wanted = tried
      result.added += some.length
    } else if (some.length > 1) {
      add(some.slice(0, some.length >> 1))
      add(some.slice(some.length >> 1))
    } else if (first) leaveOut(first, fault.message)
  }
  add(fresh)
  await changeZone(work, open, wanted, { kind: 'import' })
  return result
}

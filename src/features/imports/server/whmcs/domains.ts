import { domainToUnicode } from 'node:url'
import { sql } from 'kysely'
import { randomText } from '#platform/secrets.ts'
import { addDays, daysBetween, type CalendarDate } from '#shared/calendar.ts'
import { readDomain } from '#shared/domain-name.ts'
import { followed, place, type Batch, type Placed } from './batch.ts'
import { insertRows, updateRows } from './bulk.ts'
import { ensureEndings } from './catalog.ts'
import { t } from './messages.ts'
import { firstUninvoiced, termFor } from './next-bill.ts'
import { domainsInUse } from './read-source.ts'
import type { Row } from './source-tables.ts'
import { invoicedPeriods, saveSubscriptions, type Subscription } from './subscriptions.ts'

/** No registry keeps an expired name for longer. It is also more than WHMCS sets a due date before the expiry. */
const graceDays = 90

type SourceDomain = Row<'domains'> & { name: string; tld: string; expires: CalendarDate | null }

export async function importDomains(batch: Batch): Promise<Subscription[]> {
  const { work, today, tally, overview } = batch
  const rows = batch.rows.domains.map((row): SourceDomain => {
    const name = readDomain(row.domain) ?? ''
    return {
      ...row,
      name,
      tld: name.slice(name.indexOf('.') + 1),
      expires: row.expirydate ?? row.nextduedate,
    }
  })
  const isInUse = (row: SourceDomain): boolean =>
    domainsInUse.includes(row.status) && (row.expires ?? '') >= addDays(today, -graceDays)
  const held = await work.db
    .selectFrom('domains')
    .select(['domain', 'service_id'])
    .where('status', 'in', ['registering', 'transferring', 'active'])
    .where(sql<boolean>`domain = any(${rows.map(({ name }) => name)}::text[])`)
    .execute()
  const holders = new Map(held.map(({ domain, service_id }) => [domain, service_id]))
  const placed = await place(batch, {
    kind: 'domains',
    table: 'services',
    rows,
    refuse(row) {
      if (!row.name) return t('badDomain')
      if (row.status.startsWith('Pending')) return t('notRunning', { status: row.status })
      if (domainsInUse.includes(row.status) && !row.expires) return t('noExpiry')
      if (!isInUse(row)) return undefined
      if (holders.has(row.name) || overview.domainHolders.get(row.domain.toLowerCase()) !== row.id)
        return t('domainTaken')
      holders.set(row.name, 0)
      return undefined
    },
  })

  const invoiced = invoicedPeriods(batch)
  const plan = ({ id, account, row }: Placed<SourceDomain>): Subscription => {
    const subject = `Domain ${row.id}`
    const cycleMonths = 12 * Math.min(10, Math.max(1, row.registrationperiod))
    const expires = row.expires ?? today
    const due =
      row.nextduedate && daysBetween(row.nextduedate, expires) <= graceDays ? row.nextduedate : expires
    const open = (invoiced.get(subject) ?? []).filter(({ isOpen }) => isOpen).map(({ start }) => start)
    const remarks = [
      domainsInUse.includes(row.status) && !isInUse(row) && t('longExpired'),
      isInUse(row) &&
        termFor(cycleMonths) !== cycleMonths &&
        t('shorterTerm', { months: cycleMonths, term: 12 }),
      isInUse(row) && row.subscriptionid !== '' && t('subscription'),
    ]
    for (const remark of remarks) if (remark) tally.change('domains', row.id, remark)
    return {
      ...{ id, account, subject, cycleMonths, amount: row.recurringamount, registered: row.registrationdate },
      ...{
        status: isInUse(row) ? 'active' : 'cancelled',
        isOverdue: false,
        renews: !row.donotrenew,
        ended: null,
      },
      next: firstUninvoiced(due, cycleMonths, open),
    }
  }
  const stateOf = (
    row: SourceDomain,
  ): { status: 'active' | 'lapsed' | 'transferred_away'; expires_on: CalendarDate | null } => ({
    status: isInUse(row) ? 'active' : row.status === 'Transferred Away' ? 'transferred_away' : 'lapsed',
    expires_on: row.expires,
  })

  const endings = await ensureEndings(batch, new Set(placed.added.map(({ row }) => row.tld)))
  const added = placed.added.map((one) => ({
    ...plan(one),
    type: 'domain' as const,
    package_id: endings.get(one.row.tld)?.package_id ?? 0,
    nickname: domainToUnicode(one.row.name),
  }))
  const kept = followed(placed.present).filter(
    ({ id, row }) => !isInUse(row) || (holders.get(row.name) ?? id) === id,
  )
  const present = kept.map(plan)
  await saveSubscriptions(batch, added, present)

  const ids = await work.db
    .selectFrom('domains')
    .select(['id', 'service_id'])
    .where(sql<boolean>`service_id = any(${kept.map(({ id }) => id)}::integer[])`)
    .execute()
  const idOf = new Map(ids.map(({ id, service_id }) => [service_id, id]))
  await updateRows(
    work,
    'domains',
    kept.map(({ id, row }) => ({ id: idOf.get(id) ?? 0, ...stateOf(row) })),
  )
  await insertRows(
    work,
    'domains',
    placed.added.map(({ id, row, account: { id: client_id, address } }) => ({
      ...{ client_id, service_id: id, tld_id: endings.get(row.tld)?.id ?? 0, type: 'register' as const },
      ...{ domain: row.name, unicode_name: domainToUnicode(row.name), tld_data: {}, nameservers: [] },
      ...stateOf(row),
      reference: randomText(12, 'abcdefghijklmnopqrstuvwxyz0123456789'),
      contacts: { owner: address, admin: address, billing: address, technical: address },
      // Until the registry is asked. One that it does not list is then flagged, and not taken to have left.
      is_locked: isInUse(row),
    })),
  )
  return [...added, ...present]
}

import type { ServiceStatus } from '#features/services/contract.ts'
import { addMonths, formatCalendarDate } from '#shared/calendar.ts'
import { followed, place, type Batch, type Placed } from './batch.ts'
import { insertRows } from './bulk.ts'
import { t } from './messages.ts'
import { firstUninvoiced, skipEnded, termFor } from './next-bill.ts'
import type { Row } from './source-tables.ts'
import {
  invoicedPeriods,
  saveSubscriptions,
  type InvoicedPeriod,
  type Subscription,
} from './subscriptions.ts'
import { shorten } from './text.ts'

const cycles = new Map(
  Object.entries({
    monthly: 1,
    quarterly: 3,
    semiannually: 6,
    annually: 12,
    biennially: 24,
    triennially: 36,
  }),
)
const freeCycles = ['free', 'freeaccount', 'onetime']
const cycleOf = ({ billingcycle }: Row<'services'>): string =>
  billingcycle.toLowerCase().replace(/[^a-z]/g, '')

const statuses = new Map<string, ServiceStatus>([
  ['Active', 'active'],
  ['Suspended', 'suspended'],
  ...['Terminated', 'Cancelled', 'Fraud', 'Completed'].map((name) => [name, 'cancelled'] as const),
])

function refuse(row: Row<'services'>): string | undefined {
  if (!statuses.has(row.domainstatus)) return t('notRunning', { status: row.domainstatus })
  if (!cycles.has(cycleOf(row)) && !freeCycles.includes(cycleOf(row)))
    return t('badCycle', { cycle: row.billingcycle })
  return undefined
}

type Kind = 'services' | 'addons'

function plan(
  { today, tally, overview }: Batch,
  kind: Kind,
  { id, account, row }: Placed<Row<'services'>>,
  invoiced: Map<string, InvoicedPeriod[]>,
): Subscription {
  const subject = `${kind === 'services' ? 'Hosting' : 'Addon'} ${row.id}`
  const periods = invoiced.get(subject) ?? []
  const status = statuses.get(row.domainstatus) ?? 'cancelled'
  const isFree = !cycles.has(cycleOf(row))
  const cycleMonths = cycles.get(cycleOf(row)) ?? 12
  const term = termFor(cycleMonths)
  // Without a due date WHMCS bills nothing, and so nothing is billed before the next anniversary.
  const due = isFree ? null : row.nextduedate
  const uninvoiced = firstUninvoiced(
    due ?? addMonths(skipEnded(row.regdate ?? today, term, today), term),
    cycleMonths,
    periods.map(({ start }) => start),
  )
  const next = status === 'cancelled' ? uninvoiced : skipEnded(uninvoiced, term, today)
  const renews = kind === 'addons' || !overview.cancelled.has(row.id)
  const remarks = [
    isFree && t('free'),
    !isFree && !due && t('noDueDate', { next: formatCalendarDate(next) }),
    term !== cycleMonths && t('shorterTerm', { months: cycleMonths, term }),
    next !== uninvoiced &&
      t('skipped', { from: formatCalendarDate(uninvoiced), next: formatCalendarDate(next) }),
    !renews && t('cancelling'),
    row.subscriptionid !== '' && t('subscription'),
  ]
  if (status !== 'cancelled') for (const remark of remarks) if (remark) tally.change(kind, row.id, remark)
  return {
    ...{ id, account, subject, cycleMonths, status, renews, next },
    ...{ amount: isFree ? 0 : row.amount, registered: row.regdate, ended: row.termination_date },
    isOverdue: periods.some(({ isOpen }) => isOpen),
  }
}

/** WHMCS bills an add-on on a cycle of its own, so each becomes a service. */
function addonsAsServices({ rows, overview }: Batch): (Row<'services'> & { name: string })[] {
  const parents = new Map(rows.services.map((service) => [service.id, service]))
  return rows.addons.flatMap((addon) => {
    const parent = parents.get(addon.hostingid)
    if (!parent) return []
    const hasEnded = statuses.get(parent.domainstatus) === 'cancelled'
    const name = addon.name || (overview.addonProducts.get(addon.addonid)?.name ?? t('other.addonProducts'))
    return [
      {
        ...addon,
        ...{ userid: parent.userid, server: parent.server, domain: parent.domain, username: '', name },
        ...{
          packageid: addon.addonid,
          amount: addon.recurring,
          domainstatus: hasEnded ? 'Terminated' : addon.status,
        },
      },
    ]
  })
}

/** They are `generic`: billed here, and running wherever they ran. Answers with those that follow WHMCS. */
export async function importServices(
  batch: Batch,
  kind: Kind,
  packages: Map<number, number>,
): Promise<Subscription[]> {
  const { work, overview } = batch
  const invoiced = invoicedPeriods(batch)
  const rows =
    kind === 'addons' ? addonsAsServices(batch) : batch.rows.services.map((row) => ({ ...row, name: '' }))
  const placed = await place(batch, { kind, table: 'services', rows, refuse })
  const added = placed.added.map((one) => ({
    ...plan(batch, kind, one, invoiced),
    type: 'generic' as const,
    package_id: packages.get(one.row.packageid) ?? packages.get(0) ?? 0,
    nickname: shorten(
      [one.row.name, one.row.domain].filter(Boolean).join(' · ') ||
        (overview.products.get(one.row.packageid)?.name ?? t('other.products')),
      100,
    ),
  }))
  const present = followed(placed.present)
    .filter(({ row }) => !refuse(row))
    .map((one) => plan(batch, kind, one, invoiced))
  await saveSubscriptions(batch, added, present)
  await insertRows(
    work,
    'whmcs_services',
    placed.added.map(({ id, account, row }) => {
      const server = overview.servers.get(row.server)
      return {
        ...{ service_id: id, client_id: account.id, username: row.username },
        domain: kind === 'services' ? row.domain.toLowerCase() : '',
        server: server ? server.hostname || server.name : '',
      }
    }),
  )
  return [...added, ...present]
}

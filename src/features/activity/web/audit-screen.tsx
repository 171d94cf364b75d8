import { History } from 'lucide-react'
import type { ReactNode } from 'react'
import { customerScreenPath } from '#features/customers/contract.ts'
import { CustomerFilter, customerIn } from '#features/customers/web/index.ts'
import { defineMessages } from '#shared/messages.ts'
import { formatMinor } from '#shared/money.ts'
import { Badge } from '#ui/components/badge.tsx'
import { EmptyState } from '#ui/components/empty-state.tsx'
import { Link } from '#ui/components/link.tsx'
import { PageHeader } from '#ui/components/page.tsx'
import { Identity } from '#ui/components/rows.tsx'
import { formatTime } from '#ui/format.ts'
import type { Place, Search, Visit } from '#ui/screens/screen.ts'
import { DataTable } from '#ui/table/data-table.tsx'
import { defineList, prefetchList, type Fixed } from '#ui/table/list.ts'
import { activitySchema, listAuditLog, type AuditEntry } from '../contract.ts'

const t = defineMessages('activity.audit', {
  en: {
    title: 'Audit log',
    text: 'Every sign-in and change, by customers, staff and the portal itself. It cannot be edited.',
    search: 'Search the log',
    what: 'What',
    who: 'Who',
    account: 'Account',
    when: 'When',
    everyone: 'Everyone',
    member: 'Customers',
    staff: 'Staff',
    visitor: 'Not signed in',
    system: 'Automatic',
    impersonating: 'Impersonating',
    empty: 'Nothing is logged',
    emptyText: 'Every sign-in and change is listed here.',
  },
})

function describe({ currency, ...details }: AuditEntry['details']): string {
  const show = (name: string, value: unknown): string =>
    typeof value === 'number' && typeof currency === 'string' && /^(amount|total)$/.test(name)
      ? formatMinor(value, currency)
      : [value].flat().map(String).join(', ')
  return Object.entries(details)
    .filter(([name, value]) => name !== 'impersonating' && value !== null && show(name, value) !== '')
    .map(([name, value]) => `${name.replaceAll('_', ' ')}: ${show(name, value)}`)
    .join(' · ')
}

const who = ({ user, actor }: AuditEntry): string => user?.name ?? t(actor)

const entries = defineList({
  endpoint: listAuditLog,
  label: t('title'),
  rowKey: ({ id }) => id,
  search: { field: 'match[text]', label: t('search') },
  filters: [
    {
      name: 'actor',
      field: 'filter[actor]',
      label: t('who'),
      all: t('everyone'),
      options: activitySchema.shape.actor.options.map((value) => ({ value, label: t(value) })),
    },
  ],
  columns: [
    {
      title: t('what'),
      cell: (entry) => (
        <>
          <p className="font-medium">
            {entry.title}{' '}
            {entry.details.impersonating === true && <Badge tone="warning">{t('impersonating')}</Badge>}
          </p>
          <p className="text-xs/4.5 wrap-anywhere text-muted">{describe(entry.details)}</p>
          <p className="text-xs/4.5 text-muted @2xl:hidden">{`${who(entry)} · ${formatTime(entry.created_at)}`}</p>
        </>
      ),
    },
    {
      title: t('who'),
      from: 'medium',
      cell: (entry) => (
        <div className="max-w-44" title={entry.user?.email}>
          <Identity
            title={who(entry)}
            detail={[entry.actor === 'staff' && t('staff'), entry.ip].filter(Boolean).join(' · ')}
          />
        </div>
      ),
    },
    {
      title: t('account'),
      from: 'large',
      cell: ({ client }) =>
        client && (
          <Link to={customerScreenPath(client.id)} className="link block max-w-40 truncate">
            {client.name}
          </Link>
        ),
    },
    { title: t('when'), from: 'medium', sortBy: 'created_at', cell: (entry) => formatTime(entry.created_at) },
  ],
})

const fixedBy = (search: Search): Fixed<typeof listAuditLog> => ({
  query: { 'filter[client_id]': customerIn(search) },
})

export default function AuditScreen({ search }: Place): ReactNode {
  return (
    <>
      <PageHeader title={t('title')} description={t('text')} actions={<CustomerFilter />} />
      <DataTable
        list={entries}
        fixed={fixedBy(search)}
        empty={<EmptyState icon={History} title={t('empty')} text={t('emptyText')} />}
      />
    </>
  )
}

AuditScreen.prefetch = ({ search }: Visit) => prefetchList(entries, search, fixedBy(search))

import { Users } from 'lucide-react'
import type { ReactNode } from 'react'
import { formatMoney } from '#shared/money.ts'
import { Avatar } from '#ui/components/avatar.tsx'
import { Badge } from '#ui/components/badge.tsx'
import { EmptyState } from '#ui/components/empty-state.tsx'
import { PageHeader } from '#ui/components/page.tsx'
import { Identity } from '#ui/components/rows.tsx'
import { formatDate } from '#ui/format.ts'
import type { Visit } from '#ui/screens/screen.ts'
import { DataTable } from '#ui/table/data-table.tsx'
import { defineList, prefetchList } from '#ui/table/list.ts'
import { customerScreenPath, listCustomers } from '../contract.ts'
import { t } from './messages.ts'

const customers = defineList({
  endpoint: listCustomers,
  label: t('customers'),
  rowKey: ({ id }) => id,
  search: { field: 'match[text]', label: t('search') },
  columns: [
    {
      title: t('customer'),
      sortBy: 'name',
      cell: ({ id, name, email, matched }) => (
        <Identity
          title={name}
          picture={<Avatar name={name} />}
          detail={[`#${id}`, matched !== name && matched !== email && matched, email]
            .filter(Boolean)
            .join(' · ')}
          to={customerScreenPath(id)}
        />
      ),
    },
    {
      title: t('services'),
      align: 'right',
      from: 'small',
      cell: ({ active_services, suspended_services: number }) => (
        <>
          {number > 0 && (
            <Badge tone="danger" className="mr-2">
              {t('suspendedCount', { number })}
            </Badge>
          )}
          {active_services}
        </>
      ),
    },
    {
      title: t('due'),
      align: 'right',
      cell: ({ due, currency, overdue_halt }) => (
        <span className={overdue_halt ? 'text-danger' : Number(due) === 0 ? 'text-muted' : ''}>
          {formatMoney(due, currency)}
        </span>
      ),
    },
    { title: t('since'), sortBy: 'id', from: 'medium', cell: ({ created_at }) => formatDate(created_at) },
  ],
})

export default function CustomersScreen(): ReactNode {
  return (
    <>
      <PageHeader title={t('customers')} description={t('customersText')} />
      <DataTable
        list={customers}
        empty={<EmptyState icon={Users} title={t('empty')} text={t('emptyText')} />}
      />
    </>
  )
}

CustomersScreen.prefetch = ({ search }: Visit) => prefetchList(customers, search)

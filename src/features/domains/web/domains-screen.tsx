import { Globe, Search } from 'lucide-react'
import type { ReactNode } from 'react'
import { formatCalendarDate } from '#shared/calendar.ts'
import { ButtonLink } from '#ui/components/button.tsx'
import { EmptyState } from '#ui/components/empty-state.tsx'
import { PageHeader } from '#ui/components/page.tsx'
import { Identity } from '#ui/components/rows.tsx'
import type { Visit } from '#ui/screens/screen.ts'
import { DataTable } from '#ui/table/data-table.tsx'
import { defineList, prefetchList } from '#ui/table/list.ts'
import { domainScreenPath, listDomains } from '../contract.ts'
import { DomainBadge } from './domain-badge.tsx'
import { t } from './messages.ts'

const domains = defineList({
  endpoint: listDomains,
  label: t('title'),
  rowKey: ({ id }) => id,
  search: { field: 'match[domain]', label: t('filter') },
  columns: [
    {
      title: t('domain'),
      sortBy: 'domain',
      cell: ({ id, identity, domain }) => (
        <Identity title={identity} detail={domain !== identity && domain} to={domainScreenPath(id)} />
      ),
    },
    {
      title: t('expires'),
      sortBy: 'expires_on',
      from: 'small',
      cell: ({ expires_on }) => expires_on && formatCalendarDate(expires_on),
    },
    {
      title: t('renewal'),
      from: 'medium',
      cell: (row) => row.status === 'active' && t(row.auto_renew ? 'automatic' : 'manual'),
    },
    { title: t('status'), cell: (row) => <DomainBadge domain={row} /> },
  ],
})

export default function DomainsScreen(): ReactNode {
  const find = (
    <ButtonLink variant="primary" icon={Search} to="/domains/search">
      {t('find')}
    </ButtonLink>
  )
  return (
    <>
      <PageHeader title={t('title')} description={t('titleText')} actions={find} />
      <DataTable
        list={domains}
        empty={<EmptyState icon={Globe} title={t('none')} text={t('noneText')} action={find} />}
      />
    </>
  )
}

DomainsScreen.prefetch = ({ search }: Visit) => prefetchList(domains, search)

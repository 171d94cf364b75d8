import { FileArchive, Import } from 'lucide-react'
import type { ReactNode } from 'react'
import { Badge, StatusBadge } from '#ui/components/badge.tsx'
import { ButtonLink } from '#ui/components/button.tsx'
import { EmptyState } from '#ui/components/empty-state.tsx'
import { PageHeader } from '#ui/components/page.tsx'
import { Identity } from '#ui/components/rows.tsx'
import { formatTime } from '#ui/format.ts'
import type { Visit } from '#ui/screens/screen.ts'
import { DataTable } from '#ui/table/data-table.tsx'
import { defineList, prefetchList } from '#ui/table/list.ts'
import { listRuns } from '../contract.ts'
import { t as cpanel } from './cpanel-messages.ts'
import { t } from './messages.ts'
import { CutOverNotice, ServicesLink, WhmcsLink } from './whmcs/entries.tsx'

const runs = defineList({
  endpoint: listRuns,
  label: t('title'),
  rowKey: ({ id }) => id,
  columns: [
    {
      title: t('import'),
      cell: ({ id, source, label }) => (
        <Identity
          title={t('runTitle', { source: t(source), id })}
          detail={label}
          to={`/staff/imports/${id}`}
        />
      ),
    },
    { title: t('dryRun'), hideTitle: true, cell: (run) => run.is_dry_run && <Badge>{t('dryRun')}</Badge> },
    { title: t('started'), sortBy: 'id', from: 'medium', cell: (run) => formatTime(run.created_at) },
    { title: t('status'), cell: (run) => <StatusBadge status={run.status} /> },
  ],
})

export default function RunsScreen(): ReactNode {
  return (
    <>
      <PageHeader
        title={t('title')}
        description={t('text')}
        actions={
          <>
            <WhmcsLink />
            <ServicesLink />
            <ButtonLink to="/staff/imports/cpanel" icon={FileArchive}>
              {cpanel('link')}
            </ButtonLink>
          </>
        }
      />
      <CutOverNotice />
      <DataTable list={runs} empty={<EmptyState icon={Import} title={t('empty')} text={t('emptyText')} />} />
    </>
  )
}

RunsScreen.prefetch = ({ search }: Visit) => prefetchList(runs, search)

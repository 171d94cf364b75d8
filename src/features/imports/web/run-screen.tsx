import { useSuspenseQuery } from '@tanstack/react-query'
import { CircleCheck, Download } from 'lucide-react'
import type { ReactNode } from 'react'
import { fillPath } from '#shared/api/endpoint.ts'
import { download } from '#ui/api/download.ts'
import { prefetch, queryFor } from '#ui/api/queries.ts'
import { Alert } from '#ui/components/alert.tsx'
import { Badge, StatusBadge } from '#ui/components/badge.tsx'
import { ActionButton } from '#ui/components/action-button.tsx'
import { Card } from '#ui/components/card.tsx'
import { EmptyState } from '#ui/components/empty-state.tsx'
import { PageHeader } from '#ui/components/page.tsx'
import { UsageBar } from '#ui/components/usage-bar.tsx'
import { formatTime } from '#ui/format.ts'
import type { Place, Visit } from '#ui/screens/screen.ts'
import { DataTable } from '#ui/table/data-table.tsx'
import { defineList } from '#ui/table/list.ts'
import { exportNotes, getRun, listNotes, outcomes } from '../contract.ts'
import { ChecksTable } from './checks-table.tsx'
import { t } from './messages.ts'
import { ReportTables } from './report-tables.tsx'

const notes = defineList({
  endpoint: listNotes,
  label: t('notes'),
  rowKey: ({ id }) => id,
  search: { field: 'match[text]', label: t('search') },
  filters: [
    {
      name: 'outcome',
      field: 'filter[outcome]',
      label: t('outcome'),
      all: t('anyOutcome'),
      options: outcomes.map((value) => ({ value, label: t(value) })),
    },
  ],
  columns: [
    {
      title: t('item'),
      cell: ({ kind, item, reason }) => (
        <div className="py-2 wrap-anywhere whitespace-normal">
          <p className="font-medium">{`${kind} · ${item}`}</p>
          <p className="text-muted">{reason}</p>
        </div>
      ),
    },
    {
      title: t('outcome'),
      cell: ({ outcome }) => (
        <Badge tone={outcome === 'left_out' ? 'warning' : 'neutral'}>{t(outcome)}</Badge>
      ),
    },
  ],
})

export default function RunScreen({ id }: Place): ReactNode {
  const { data: run } = useSuspenseQuery({
    ...queryFor(getRun, { params: { id } }),
    refetchInterval: ({ state }) => (state.data?.finished_at ? false : 1000),
  })
  const { step, done, total } = run.progress ?? { step: t('waiting'), done: 0, total: 0 }
  return (
    <>
      <PageHeader
        title={t('runTitle', { source: t(run.source), id })}
        description={`${run.label} · ${formatTime(run.created_at)}`}
        badges={
          <>
            <StatusBadge status={run.status} />
            {run.is_dry_run && <Badge>{t('dryRun')}</Badge>}
          </>
        }
      />
      {!run.finished_at && (
        <Card title={t('progress')}>
          {total > 0 ? (
            <UsageBar label={step} used={done} limit={total} fillsUp />
          ) : (
            <p role="status">{step}</p>
          )}
        </Card>
      )}
      {run.error && (
        <Alert tone="danger" title={t('failed')}>
          {run.error}
        </Alert>
      )}
      {run.report && (
        <>
          {run.is_dry_run && <Alert tone="info">{t('nothingChanged')}</Alert>}
          <ReportTables report={run.report} />
          <ChecksTable report={run.report} />
          <h2 className="text-base font-semibold">{t('notes')}</h2>
          <DataTable
            list={notes}
            fixed={{ params: { id } }}
            empty={<EmptyState icon={CircleCheck} title={t('noNotes')} text={t('noNotesText')} />}
            actions={
              <ActionButton
                icon={Download}
                action={() => download(fillPath(exportNotes.path, { id }), 'import.csv')}
              >
                {t('csv')}
              </ActionButton>
            }
          />
        </>
      )}
    </>
  )
}

RunScreen.prefetch = ({ id }: Visit) => prefetch(getRun, { params: { id } })

import type { ReactNode } from 'react'
import { locale } from '#shared/language.ts'
import { formatMoney } from '#shared/money.ts'
import { Badge } from '#ui/components/badge.tsx'
import { Card } from '#ui/components/card.tsx'
import { Table, type Column } from '#ui/table/table.tsx'
import type { Report } from '../contract.ts'
import { t } from './messages.ts'

const number = (count: number): string => count.toLocaleString(locale())

const countColumns: Column<Report['counts'][number]>[] = [
  { title: t('kind'), cell: (row) => row.kind },
  { title: t('found'), align: 'right', from: 'small', cell: (row) => number(row.found) },
  { title: t('added'), align: 'right', cell: (row) => number(row.added) },
  { title: t('present'), align: 'right', from: 'medium', cell: (row) => number(row.present) },
  { title: t('left_out'), align: 'right', cell: (row) => number(row.left_out) },
]

const totalColumns: Column<Report['totals'][number]>[] = [
  { title: t('total'), cell: (row) => `${row.name} (${row.currency})` },
  {
    title: t('inSource'),
    align: 'right',
    from: 'small',
    cell: (row) => formatMoney(row.source, row.currency),
  },
  {
    title: t('left_out'),
    align: 'right',
    from: 'medium',
    cell: (row) => formatMoney(row.left_out, row.currency),
  },
  { title: t('here'), align: 'right', from: 'medium', cell: (row) => formatMoney(row.here, row.currency) },
  {
    title: t('difference'),
    align: 'right',
    cell: ({ difference, currency }) =>
      Number(difference) === 0 ? (
        <Badge tone="success">{t('matches')}</Badge>
      ) : (
        <Badge tone="danger">{formatMoney(difference, currency)}</Badge>
      ),
  },
]

export function ReportTables({ report: { counts, totals } }: { report: Report }): ReactNode {
  return (
    <>
      <Card title={t('counts')} flush>
        <Table label={t('counts')} rows={counts} rowKey={({ kind }) => kind} columns={countColumns} />
      </Card>
      {totals.length > 0 && (
        <Card title={t('totals')} description={t('totalsText')} flush>
          <Table
            label={t('totals')}
            rows={totals}
            rowKey={(row) => row.name + row.currency}
            columns={totalColumns}
          />
        </Card>
      )}
    </>
  )
}

import type { ReactNode } from 'react'
import { locale } from '#shared/language.ts'
import { Badge } from '#ui/components/badge.tsx'
import { Card } from '#ui/components/card.tsx'
import { Table, type Column } from '#ui/table/table.tsx'
import type { Report } from '../contract.ts'
import { t as cpanel } from './cpanel-messages.ts'
import { t } from './messages.ts'

const number = (count: number): string => count.toLocaleString(locale())

const columns: Column<NonNullable<Report['checks']>[number]>[] = [
  { title: t('total'), cell: (row) => row.name },
  { title: cpanel('inArchive'), align: 'right', from: 'small', cell: (row) => number(row.source) },
  { title: t('left_out'), align: 'right', from: 'medium', cell: (row) => number(row.left_out) },
  { title: t('here'), align: 'right', cell: (row) => number(row.here) },
  {
    title: t('difference'),
    align: 'right',
    cell: ({ source, left_out, here }) =>
      source === left_out + here ? (
        <Badge tone="success">{t('matches')}</Badge>
      ) : (
        <Badge tone="danger">{number(source - left_out - here)}</Badge>
      ),
  },
]

export function ChecksTable({ report: { checks = [] } }: { report: Report }): ReactNode {
  if (checks.length === 0) return null
  return (
    <Card title={cpanel('checks')} description={cpanel('checksText')} flush>
      <Table label={cpanel('checks')} rows={checks} rowKey={({ name }) => name} columns={columns} />
    </Card>
  )
}

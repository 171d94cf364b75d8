import { formatCalendarDate } from '#shared/calendar.ts'
import { formatMoney } from '#shared/money.ts'
import { StatusBadge } from '#ui/components/badge.tsx'
import type { Column } from '#ui/table/table.tsx'
import type { Payout } from '../contract.ts'
import { t } from './messages.ts'

export function payoutDetail({ method, destination, problem, reference }: Payout): string {
  return problem ?? [t(`method.${method}`), destination, reference].filter(Boolean).join(' · ')
}

export const payoutColumns: Column<Payout, 'payout_date' | 'amount'>[] = [
  {
    title: t('date'),
    sortBy: 'payout_date',
    from: 'medium',
    cell: (payout) => formatCalendarDate(payout.payout_date),
  },
  { title: t('status'), from: 'small', cell: (payout) => <StatusBadge status={payout.status} /> },
  {
    title: t('amount'),
    sortBy: 'amount',
    align: 'right',
    cell: (payout) => formatMoney(payout.amount, payout.currency),
  },
]

import { TrendingDown, UserMinus, UserPlus } from 'lucide-react'
import type { ReactNode } from 'react'
import { locale } from '#shared/language.ts'
import { formatMoney, currencyDigits, sum } from '#shared/money.ts'
import { prefetch, useData } from '#ui/api/queries.ts'
import { Card } from '#ui/components/card.tsx'
import { Stat, Stats } from '#ui/components/stats.tsx'
import { formatPercent } from '#ui/format.ts'
import type { Place, Visit } from '#ui/screens/screen.ts'
import { Table } from '#ui/table/table.tsx'
import { getChurnReport } from '../contract.ts'
import { t } from './messages.ts'
import { MonthChart, monthName } from './months.tsx'
import { askedIn, ScopeBar } from './scope-bar.tsx'

const percent = (rate: number | null): string => (rate === null ? '–' : formatPercent(rate))

export default function ChurnScreen({ search }: Place): ReactNode {
  const report = useData(getChurnReport, askedIn(search))
  const money = (amount: string): string => formatMoney(amount, report.currency)
  const { months, currency } = report
  const lostRevenue = sum(months.map((row) => Number(row.lost_revenue))).toFixed(currencyDigits(currency))
  return (
    <>
      <ScopeBar name="churn" scope={report} />
      <Stats>
        <Stat
          label={t('gainedTotal')}
          icon={UserPlus}
          value={sum(months.map((row) => row.gained)).toLocaleString(locale())}
        />
        <Stat
          label={t('customerChurn')}
          icon={UserMinus}
          value={sum(months.map((row) => row.lost)).toLocaleString(locale())}
        />
        <Stat label={t('revenueChurn')} icon={TrendingDown} value={money(lostRevenue)} />
      </Stats>
      <MonthChart
        title={t('customerChurn')}
        description={t('customerChurnText')}
        axis={percent}
        months={months.map(({ month, customer_percent: rate }) => ({
          month,
          value: rate ?? 0,
          text: percent(rate),
        }))}
      />
      <Card title={t('byMonth')} flush>
        <Table
          label={t('byMonth')}
          rows={months.toReversed()}
          rowKey={({ month }) => month}
          columns={[
            { title: t('month'), cell: ({ month }) => monthName(month) },
            { title: t('customers'), align: 'right', from: 'medium', cell: (row) => row.customers },
            { title: t('gained'), align: 'right', from: 'large', cell: (row) => row.gained },
            { title: t('lost'), align: 'right', cell: (row) => row.lost },
            { title: t('rate'), align: 'right', cell: (row) => percent(row.customer_percent) },
            {
              title: t('revenueChurn'),
              align: 'right',
              from: 'small',
              cell: (row) => money(row.lost_revenue),
            },
            {
              title: t('revenueRate'),
              align: 'right',
              from: 'medium',
              cell: (row) => percent(row.revenue_percent),
            },
          ]}
        />
      </Card>
    </>
  )
}

ChurnScreen.prefetch = ({ search }: Visit) => prefetch(getChurnReport, askedIn(search))

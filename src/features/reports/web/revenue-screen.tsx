import { CalendarRange, Layers, Repeat, TrendingUp } from 'lucide-react'
import type { ReactNode } from 'react'
import { locale } from '#shared/language.ts'
import { formatMoney, currencyDigits } from '#shared/money.ts'
import { prefetch, useData } from '#ui/api/queries.ts'
import { Card } from '#ui/components/card.tsx'
import { Stat, Stats } from '#ui/components/stats.tsx'
import type { Place, Visit } from '#ui/screens/screen.ts'
import { Table } from '#ui/table/table.tsx'
import { getRevenueReport } from '../contract.ts'
import { t } from './messages.ts'
import { MoneyChart, monthName } from './months.tsx'
import { askedIn, ScopeBar } from './scope-bar.tsx'

export default function RevenueScreen({ search }: Place): ReactNode {
  const report = useData(getRevenueReport, askedIn(search))
  const money = (amount: string): string => formatMoney(amount, report.currency)
  const { months, currency } = report
  const [opening, closing] = [Number(months[0]?.opening ?? 0), Number(months.at(-1)?.closing ?? 0)]
  const figure = (amount: number): string => money(amount.toFixed(currencyDigits(currency)))
  return (
    <>
      <ScopeBar name="revenue" scope={report} />
      <Stats>
        <Stat label={t('mrr')} icon={Repeat} value={figure(closing)} />
        <Stat label={t('arr')} icon={CalendarRange} value={figure(closing * 12)} />
        <Stat label={t('growth')} icon={TrendingUp} value={figure(closing - opening)} />
        <Stat
          label={t('services')}
          icon={Layers}
          value={(months.at(-1)?.services ?? 0).toLocaleString(locale())}
        />
      </Stats>
      <MoneyChart
        title={t('mrr')}
        description={t('mrrText')}
        currency={currency}
        amounts={months.map((row) => [row.month, row.closing])}
      />
      <Card title={t('byMonth')} flush>
        <Table
          label={t('byMonth')}
          rows={months.toReversed()}
          rowKey={({ month }) => month}
          columns={[
            { title: t('month'), cell: ({ month }) => monthName(month) },
            { title: t('opening'), align: 'right', from: 'medium', cell: (row) => money(row.opening) },
            { title: t('added'), align: 'right', from: 'small', cell: (row) => money(row.added) },
            { title: t('changed'), align: 'right', from: 'medium', cell: (row) => money(row.changed) },
            { title: t('lost'), align: 'right', from: 'small', cell: (row) => money(row.lost) },
            { title: t('closing'), align: 'right', cell: (row) => money(row.closing) },
          ]}
        />
      </Card>
    </>
  )
}

RevenueScreen.prefetch = ({ search }: Visit) => prefetch(getRevenueReport, askedIn(search))

import { Clock, Coins, ReceiptText } from 'lucide-react'
import type { ReactNode } from 'react'
import { customerScreenPath } from '#features/customers/contract.ts'
import { locale } from '#shared/language.ts'
import { formatMoney, currencyDigits, sum } from '#shared/money.ts'
import { prefetch, useData } from '#ui/api/queries.ts'
import { BarChart } from '#ui/components/bar-chart.tsx'
import { Card } from '#ui/components/card.tsx'
import { Identity } from '#ui/components/rows.tsx'
import { Stat, Stats } from '#ui/components/stats.tsx'
import type { Place, Visit } from '#ui/screens/screen.ts'
import { Table } from '#ui/table/table.tsx'
import { getAgeingReport } from '../contract.ts'
import { t } from './messages.ts'
import { axisIn } from './months.tsx'
import { askedIn, ScopeBar } from './scope-bar.tsx'

export default function AgeingScreen({ search }: Place): ReactNode {
  const report = useData(getAgeingReport, askedIn(search))
  const money = (amount: string): string => formatMoney(amount, report.currency)
  const { bands, debtors, currency } = report
  const overdue = sum(bands.slice(1).map(({ due }) => Number(due))).toFixed(currencyDigits(currency))
  const bars = bands.map(({ band, due }) => ({
    tick: t(`band.${band}`),
    description: `${t(`band.${band}`)}: ${money(due)}`,
    value: Number(due),
  }))
  return (
    <>
      <ScopeBar name="ageing" scope={report} />
      <Stats>
        <Stat label={t('owed')} icon={Coins} value={money(report.total)} />
        <Stat label={t('overdue')} icon={Clock} value={money(overdue)} />
        <Stat
          label={t('unpaid')}
          icon={ReceiptText}
          value={sum(bands.map(({ invoices }) => invoices)).toLocaleString(locale())}
        />
      </Stats>
      <Card title={t('byAge')}>
        <BarChart label={t('byAge')} bars={bars} format={axisIn(currency)} />
      </Card>
      <Card title={t('debtors')} flush>
        {debtors.length === 0 ? (
          <p className="p-5 text-muted">{t('noDebtors')}</p>
        ) : (
          <Table
            label={t('debtors')}
            rows={debtors}
            rowKey={({ id }) => id}
            columns={[
              {
                title: t('customer'),
                cell: ({ id, name }) => <Identity title={name} to={customerScreenPath(id)} />,
              },
              { title: t('invoices'), align: 'right', from: 'medium', cell: (row) => row.invoices },
              { title: t('oldest'), align: 'right', from: 'small', cell: (row) => row.days_overdue },
              { title: t('due'), align: 'right', cell: (row) => money(row.due) },
            ]}
          />
        )}
      </Card>
    </>
  )
}

AgeingScreen.prefetch = ({ search }: Visit) => prefetch(getAgeingReport, askedIn(search))

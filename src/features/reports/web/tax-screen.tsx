import { Landmark, ReceiptText } from 'lucide-react'
import type { ReactNode } from 'react'
import { countryName } from '#shared/countries.ts'
import { formatMoney } from '#shared/money.ts'
import { prefetch, useData } from '#ui/api/queries.ts'
import { Card } from '#ui/components/card.tsx'
import { Identity } from '#ui/components/rows.tsx'
import { Stat, Stats } from '#ui/components/stats.tsx'
import { formatPercent } from '#ui/format.ts'
import type { Place, Visit } from '#ui/screens/screen.ts'
import { Table } from '#ui/table/table.tsx'
import { getTaxReport } from '../contract.ts'
import { t } from './messages.ts'
import { MoneyChart } from './months.tsx'
import { askedIn, ScopeBar } from './scope-bar.tsx'

export default function TaxScreen({ search }: Place): ReactNode {
  const report = useData(getTaxReport, askedIn(search))
  const money = (amount: string): string => formatMoney(amount, report.currency)
  return (
    <>
      <ScopeBar name="tax" scope={report} />
      <Stats>
        <Stat label={t('net')} icon={ReceiptText} value={money(report.net)} />
        <Stat label={t('tax')} icon={Landmark} value={money(report.tax)} />
      </Stats>
      <MoneyChart
        title={t('taxByMonth')}
        description={t('taxText')}
        currency={report.currency}
        amounts={report.months.map((row) => [row.month, row.tax])}
      />
      <Card title={t('byRate')} description={t('byRateText')} flush>
        {report.rates.length === 0 ? (
          <p className="p-5 text-muted">{t('nothing')}</p>
        ) : (
          <Table
            label={t('byRate')}
            rows={report.rates}
            rowKey={(row) => JSON.stringify(row)}
            columns={[
              {
                title: t('place'),
                cell: ({ seller, country, state, treatment, name, percent }) => (
                  <Identity
                    title={[country && countryName(country), state].filter(Boolean).join(', ') || '–'}
                    detail={`${name ? `${name} ${formatPercent(percent)}` : t(`treatment.${treatment}`)} · ${seller}`}
                  />
                ),
              },
              { title: t('net'), align: 'right', cell: (row) => money(row.net) },
              { title: t('tax'), align: 'right', cell: (row) => money(row.tax) },
            ]}
          />
        )}
      </Card>
    </>
  )
}

TaxScreen.prefetch = ({ search }: Visit) => prefetch(getTaxReport, askedIn(search))

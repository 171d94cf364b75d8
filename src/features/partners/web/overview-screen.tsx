import { Banknote, Hourglass, Wallet } from 'lucide-react'
import type { ReactNode } from 'react'
import { locale } from '#shared/language.ts'
import { formatMoney, readAmount } from '#shared/money.ts'
import { prefetch, useData } from '#ui/api/queries.ts'
import { BarChart } from '#ui/components/bar-chart.tsx'
import { Card } from '#ui/components/card.tsx'
import { Columns } from '#ui/components/page.tsx'
import { Stat, Stats } from '#ui/components/stats.tsx'
import { getPartner, type Partner } from '../contract.ts'
import { JoinCard } from './join-card.tsx'
import { LevelTerms } from './level-terms.tsx'
import { t } from './messages.ts'

interface MonthChartProps {
  title: string
  months: Partner['months']
  valueOf: (month: Partner['months'][number]) => number
  format?: (value: number) => string
}

function MonthChart({ title, months, valueOf, format = String }: MonthChartProps): ReactNode {
  const bars = months.map((each) => {
    const named = (options: Intl.DateTimeFormatOptions): string =>
      new Date(each.month).toLocaleDateString(locale(), { ...options, timeZone: 'UTC' })
    return {
      tick: named({ month: 'short' }),
      description: `${named({ month: 'long', year: 'numeric' })}: ${format(valueOf(each))}`,
      // Reversals can outweigh a month's earnings.
      value: Math.max(0, valueOf(each)),
    }
  })
  return (
    <Card title={title}>
      <BarChart label={title} bars={bars} format={format} />
    </Card>
  )
}

const wholeOnly = (value: number): string => (Number.isInteger(value) ? value.toLocaleString(locale()) : '')

export default function OverviewScreen(): ReactNode {
  const partner = useData(getPartner)
  const { months } = partner
  if (!partner.is_affiliate) return <JoinCard />
  return (
    <>
      {partner.balances.map(({ currency, held, available, paid }) => (
        <Stats key={currency}>
          <Stat
            label={t('held')}
            icon={Hourglass}
            value={formatMoney(held, currency)}
            note={t('heldNote', { count: partner.hold_days })}
            to="/partner/credits?status=held"
          />
          <Stat
            label={t('available')}
            icon={Wallet}
            value={formatMoney(available, currency)}
            note={t(readAmount(available) < 0 ? 'owedNote' : 'availableNote')}
            to="/partner/credits?status=available"
          />
          <Stat
            label={t('paid')}
            icon={Banknote}
            value={formatMoney(paid, currency)}
            to="/partner/payments"
          />
        </Stats>
      ))}
      <Columns
        aside={
          <Card title={t('terms')}>
            <LevelTerms partner={partner} />
          </Card>
        }
      >
        <MonthChart
          title={t('commissionChart')}
          months={months}
          valueOf={(month) => readAmount(month.commission)}
          format={(value) => formatMoney(String(value), partner.currency).replace(/\.0+$/, '')}
        />
        <MonthChart
          title={t('hitsChart')}
          months={months}
          valueOf={(month) => month.hits}
          format={wholeOnly}
        />
        <MonthChart
          title={t('referralsChart')}
          months={months}
          valueOf={(month) => month.referrals}
          format={wholeOnly}
        />
      </Columns>
    </>
  )
}

OverviewScreen.prefetch = () => prefetch(getPartner)

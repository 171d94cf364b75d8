import type { ReactNode } from 'react'
import { locale } from '#shared/language.ts'
import { formatMoney } from '#shared/money.ts'
import { BarChart } from '#ui/components/bar-chart.tsx'
import { Card } from '#ui/components/card.tsx'

const monthFormat = (month: string, options: Intl.DateTimeFormatOptions): string =>
  new Date(`${month}-01`).toLocaleDateString(locale(), { ...options, timeZone: 'UTC' })

export const monthName = (month: string): string => monthFormat(month, { month: 'long', year: 'numeric' })

export function axisIn(currency: string): (value: number) => string {
  return (value) => value.toLocaleString(locale(), { style: 'currency', currency, notation: 'compact' })
}

interface MonthChartProps {
  title: string
  description: string
  months: { month: string; value: number; text: string }[]
  axis: (value: number) => string
}

/** A month below zero has no bar, and its description says how much. */
export function MonthChart({ title, description, months, axis }: MonthChartProps): ReactNode {
  const every = Math.ceil(months.length / 12)
  const bars = months.map(({ month, value, text }, index) => ({
    tick:
      index % every === 0
        ? monthFormat(month, { month: 'short', ...(every > 1 && { year: '2-digit' }) })
        : '',
    description: `${monthName(month)}: ${text}`,
    value: Math.max(value, 0),
  }))
  return (
    <Card title={title} description={description}>
      <BarChart label={title} bars={bars} format={axis} />
    </Card>
  )
}

export function MoneyChart({
  currency,
  amounts,
  ...card
}: {
  title: string
  description: string
  currency: string
  amounts: [month: string, amount: string][]
}): ReactNode {
  const months = amounts.map(([month, amount]) => ({
    month,
    value: Number(amount),
    text: formatMoney(amount, currency),
  }))
  return <MonthChart {...card} months={months} axis={axisIn(currency)} />
}

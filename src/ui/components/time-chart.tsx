import type { ReactNode } from 'react'
import { locale } from '#shared/language.ts'
import { BarChart } from './bar-chart.tsx'

interface TimeChartProps {
  label: string
  interval: 'hour' | 'day'
  points: { time: string; value: number }[]
  format: (value: number) => string
  reach?: number
}

/** A bar for each hour or day, in UTC. */
export function TimeChart({ label, interval, points, ...scale }: TimeChartProps): ReactNode {
  const every = Math.ceil(points.length / 7)
  const bars = points.map(({ time, value }, index) => {
    const day = new Date(time).toLocaleDateString(locale(), {
      month: 'short',
      day: 'numeric',
      timeZone: 'UTC',
    })
    const when = interval === 'hour' ? time.slice(11, 16) : day
    // Narrow charts hide the first bar's label and every second one's after it.
    return {
      tick: every === 1 || index % (every * 2) === 1 ? when : '',
      description: `${when}: ${scale.format(value)}`,
      value,
    }
  })
  return <BarChart label={label} bars={bars} {...scale} />
}

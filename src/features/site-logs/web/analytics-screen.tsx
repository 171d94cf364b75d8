import { Activity, ArrowUpDown, Timer, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { getService } from '#features/services/contract.ts'
import { getSite } from '#features/sites/contract.ts'
import { locale } from '#shared/language.ts'
import { prefetch, useData } from '#ui/api/queries.ts'
import { Card } from '#ui/components/card.tsx'
import { Segments } from '#ui/components/choices.tsx'
import { Stat, Stats } from '#ui/components/stats.tsx'
import { TimeChart } from '#ui/components/time-chart.tsx'
import { UsageBar } from '#ui/components/usage-bar.tsx'
import { formatBytes, megabyte } from '#ui/format.ts'
import { useSetSearch } from '#ui/screens/navigation.ts'
import type { Place, Search, Visit } from '#ui/screens/screen.ts'
import { getChart, getPlanUsage, type Chart, type Figures } from '../contract.ts'
import { t } from './messages.ts'

const periods = [1, 7, 30]
const daysIn = (search: Search): number => periods.find((days) => String(days) === search.days) ?? 7
const count = (value: number): string => value.toLocaleString(locale())
const milliseconds = (value: number): string => `${count(value)} ms`
const phpTime = (figures: Figures): number =>
  Math.round(figures.php_milliseconds / Math.max(figures.php_requests, 1))

interface SeriesProps {
  title: string
  chart: Chart
  of: (point: Chart['points'][number]) => number
  format: (value: number) => string
}

function Series({ title, chart: { interval, points }, of, format }: SeriesProps): ReactNode {
  return (
    <Card title={title}>
      <TimeChart
        label={title}
        interval={interval}
        points={points.map((point) => ({ time: point.time, value: of(point) }))}
        format={format}
      />
    </Card>
  )
}

function Statuses({ totals: { requests, redirects, client_errors, server_errors } }: Chart): ReactNode {
  const shares = {
    successes: requests - redirects - client_errors - server_errors,
    redirects,
    clientErrors: client_errors,
    serverErrors: server_errors,
  }
  return (
    <Card title={t('statuses')}>
      {(['successes', 'redirects', 'clientErrors', 'serverErrors'] as const).map((kind) => (
        <UsageBar key={kind} label={t(kind)} used={shares[kind]} limit={requests} format={count} fillsUp />
      ))}
    </Card>
  )
}

export default function AnalyticsScreen({ id, search }: Place): ReactNode {
  const setSearch = useSetSearch()
  const days = daysIn(search)
  const plan = { params: { id: useData(getSite, { params: { id } }).service_id } }
  const [{ limits }, usage] = [useData(getService, plan), useData(getPlanUsage, plan)]
  const chart = useData(getChart, { params: { id }, query: { days } })
  const { totals } = chart
  return (
    <>
      <div className="flex flex-wrap items-center justify-between gap-3">
        <Segments
          legend={t('period')}
          choices={periods.map((value) => ({ value, title: t('days', { count: value }) }))}
          value={days}
          onChange={(value) => setSearch({ days: String(value) })}
        />
        <p className="text-sm text-muted">{t('source')}</p>
      </div>
      <Stats>
        <Stat label={t('requests')} icon={Activity} value={count(totals.requests)} />
        <Stat label={t('bandwidth')} icon={ArrowUpDown} value={formatBytes(totals.bytes)} />
        <Stat
          label={t('php')}
          icon={Timer}
          value={totals.php_requests > 0 ? milliseconds(phpTime(totals)) : '–'}
        />
        <Stat label={t('errors')} icon={TriangleAlert} value={count(totals.server_errors)} />
      </Stats>
      <div className="grid grid-cols-1 gap-6 @2xl:grid-cols-2">
        <Series title={t('requests')} chart={chart} of={(point) => point.requests} format={count} />
        <Series title={t('bandwidth')} chart={chart} of={(point) => point.bytes} format={formatBytes} />
        <Statuses {...chart} />
        <Series title={t('php')} chart={chart} of={phpTime} format={milliseconds} />
        <Series title={t('disk')} chart={chart} of={(point) => point.disk_bytes ?? 0} format={formatBytes} />
        <Card title={t('plan')}>
          <UsageBar
            label={t('monthly')}
            used={usage.bandwidth_bytes}
            limit={limits.bandwidth * megabyte}
            format={formatBytes}
          />
          <UsageBar
            label={t('disk')}
            used={usage.disk_bytes}
            limit={limits.disk * megabyte}
            format={formatBytes}
          />
        </Card>
      </div>
    </>
  )
}

AnalyticsScreen.prefetch = ({ id, search }: Visit) =>
  Promise.all([
    prefetch(getChart, { params: { id }, query: { days: daysIn(search) } }),
    prefetch(getSite, { params: { id } }).then(({ service_id }) =>
      Promise.all([
        prefetch(getService, { params: { id: service_id } }),
        prefetch(getPlanUsage, { params: { id: service_id } }),
      ]),
    ),
  ])

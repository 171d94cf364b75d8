import { Activity, Clock, HeartPulse } from 'lucide-react'
import type { ReactNode } from 'react'
import { prefetch, useData } from '#ui/api/queries.ts'
import { Badge } from '#ui/components/badge.tsx'
import { EmptyState } from '#ui/components/empty-state.tsx'
import { Identity } from '#ui/components/rows.tsx'
import { Stat, Stats } from '#ui/components/stats.tsx'
import { formatDate, formatTime } from '#ui/format.ts'
import type { Place, Visit } from '#ui/screens/screen.ts'
import { DataTable } from '#ui/table/data-table.tsx'
import { defineList, prefetchList } from '#ui/table/list.ts'
import { checkMinutes, getUptime, listOutages } from '../contract.ts'
import { t } from './messages.ts'

const outages = defineList({
  endpoint: listOutages,
  label: t('outages'),
  rowKey: (outage) => outage.id,
  columns: [
    {
      title: t('began'),
      sortBy: 'start_date',
      cell: ({ start_date, cause, http_status }) => (
        <Identity title={formatTime(start_date)} detail={t(`cause.${cause}`, { status: http_status ?? 0 })} />
      ),
    },
    {
      title: t('lasted'),
      align: 'right',
      cell: ({ end_date, minutes }) =>
        end_date ? t('minutes', { count: minutes }) : <Badge tone="danger">{t('ongoing')}</Badge>,
    },
  ],
})

export default function UptimeScreen({ id }: Place): ReactNode {
  const { status, checked_at, since, percent, down_minutes } = useData(getUptime, { params: { id } })
  const period = t('since', { date: formatDate(since) })
  return (
    <>
      <Stats>
        <Stat
          label={t('now')}
          icon={HeartPulse}
          value={t(`status.${status}`)}
          alarming={status === 'down'}
          note={
            checked_at && status !== 'unchecked' ? t('checked', { time: formatTime(checked_at) }) : undefined
          }
        />
        {percent !== null && (
          <>
            <Stat label={t('uptime')} icon={Activity} value={t('percent', { percent })} note={period} />
            <Stat
              label={t('downtime')}
              icon={Clock}
              value={t('minutes', { count: down_minutes })}
              note={period}
            />
          </>
        )}
      </Stats>
      <DataTable
        list={outages}
        fixed={{ params: { id } }}
        empty={
          <EmptyState icon={HeartPulse} title={t('empty')} text={t('emptyText', { minutes: checkMinutes })} />
        }
      />
    </>
  )
}

UptimeScreen.prefetch = ({ id, search }: Visit) =>
  Promise.all([prefetch(getUptime, { params: { id } }), prefetchList(outages, search, { params: { id } })])

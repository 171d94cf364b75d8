import { useSuspenseQuery } from '@tanstack/react-query'
import clsx from 'clsx'
import type { ReactNode } from 'react'
import { serviceStatus } from '#features/services/web/index.ts'
import { formatCalendarDate } from '#shared/calendar.ts'
import { formatMoney } from '#shared/money.ts'
import { queryFor } from '#ui/api/queries.ts'
import { Badge, StatusBadge } from '#ui/components/badge.tsx'
import { Card } from '#ui/components/card.tsx'
import { UsageBar } from '#ui/components/usage-bar.tsx'
import { formatMegabytes } from '#ui/format.ts'
import { useRefusal } from '#ui/session.ts'
import { getServer, startServer, type Server, type ServerDetail } from '../contract.ts'
import { obstacleTo, type ServerAction } from '../rules.ts'
import { t } from './messages.ts'

/** Asked again now and then, since a guest can shut itself down without the portal hearing of it. */
export function useServer(id: number): ServerDetail {
  return useSuspenseQuery({
    ...queryFor(getServer, { params: { id } }),
    refetchInterval: ({ state }) => (state.data?.task ? 3000 : 30_000),
  }).data
}

/** Why this user cannot do that to this server now. */
export function useObstacle(
  server: Server,
  action: ServerAction,
  call: Parameters<typeof useRefusal>[0] = startServer,
): string | undefined {
  return useRefusal(call) ?? obstacleTo(action, server)?.reason
}

const powerTones = { running: 'success', stopped: 'neutral', unknown: 'warning' } as const

export function PowerBadge({ server }: { server: Server }): ReactNode {
  if (server.status !== 'active') return <StatusBadge status={serviceStatus(server)} />
  return (
    <Badge tone={server.task ? 'info' : powerTones[server.power_status]}>
      <span className={clsx('size-1.5 rounded-full bg-current', server.task && 'animate-pulse')} />
      {server.task ? t('working') : t(`power.${server.power_status}`)}
    </Badge>
  )
}

export function shapeOf(cpu: number, ram: number, disk: number): string {
  return t('shape', { cpu, ram: formatMegabytes(ram), disk: formatMegabytes(disk) })
}

export function TrafficCard({ server: { bandwidth, billing_term } }: { server: ServerDetail }): ReactNode {
  const { used, allowance, since, overage_fee, profile } = bandwidth
  const label = t('outgoing', { date: formatCalendarDate(since) })
  return (
    <Card title={t('bandwidth')}>
      <UsageBar label={label} used={used} limit={allowance} format={formatMegabytes} />
      {overage_fee && profile && (
        <p className="text-sm text-muted">
          {t('overage', { unit: profile.unit, fee: formatMoney(overage_fee, billing_term.currency) })}
        </p>
      )}
    </Card>
  )
}

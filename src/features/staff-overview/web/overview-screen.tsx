import { Inbox, Layers, Users } from 'lucide-react'
import type { ReactNode } from 'react'
import { prefetch, useData } from '#ui/api/queries.ts'
import { Badge } from '#ui/components/badge.tsx'
import { Card } from '#ui/components/card.tsx'
import { PageHeader } from '#ui/components/page.tsx'
import { Row, Rows } from '#ui/components/rows.tsx'
import { Stat, Stats } from '#ui/components/stats.tsx'
import { getOverview } from '../contract.ts'
import { t } from './messages.ts'

export default function OverviewScreen(): ReactNode {
  const overview = useData(getOverview)
  const waiting = overview.queues.reduce((sum, { count }) => sum + count, 0)
  const queues = overview.queues.toSorted((one, other) => Math.sign(other.count) - Math.sign(one.count))

  return (
    <>
      <PageHeader title={t('title')} description={t(waiting > 0 ? 'busy' : 'calm')} />
      <Stats>
        <Stat label={t('waiting')} icon={Inbox} value={waiting.toLocaleString()} />
        <Stat
          label={t('customers')}
          icon={Users}
          value={overview.customers.toLocaleString()}
          note={t('newCustomers', { number: overview.new_customers })}
        />
        <Stat
          label={t('services')}
          icon={Layers}
          value={overview.active_services.toLocaleString()}
          note={t('suspended', { number: overview.suspended_services })}
        />
      </Stats>
      <Card title={t('attention')} flush>
        <Rows>
          {queues.map(({ kind, count, path }) => (
            <Row key={kind} title={t(`queue.${kind}`)} detail={t(`queueText.${kind}`)} to={path}>
              {count > 0 ? <Badge tone="warning">{count}</Badge> : <Badge>{t('clear')}</Badge>}
            </Row>
          ))}
        </Rows>
      </Card>
    </>
  )
}

OverviewScreen.prefetch = () => prefetch(getOverview)

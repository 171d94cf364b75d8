import { Inbox, Layers, Users } from 'lucide-react'
import type { ReactNode } from 'react'
import { SetupNotice } from '#features/setup/web/index.ts'
import { customerScreenPath, listCustomers } from '#features/customers/contract.ts'
import { setMaintenance } from '#features/maintenance/contract.ts'
import { locale } from '#shared/language.ts'
import { prefetch, useData } from '#ui/api/queries.ts'
import { Alert } from '#ui/components/alert.tsx'
import { Avatar } from '#ui/components/avatar.tsx'
import { Badge } from '#ui/components/badge.tsx'
import { ButtonLink } from '#ui/components/button.tsx'
import { Card, CardLink } from '#ui/components/card.tsx'
import { Columns, PageHeader } from '#ui/components/page.tsx'
import { Row, Rows } from '#ui/components/rows.tsx'
import { Stat, Stats } from '#ui/components/stats.tsx'
import { formatDate } from '#ui/format.ts'
import { useMay } from '#ui/session.ts'
import { getOverview } from '../contract.ts'
import { t } from './messages.ts'

const newest = { query: { pageSize: 6 } }

function NewestCustomers(): ReactNode {
  const { items } = useData(listCustomers, newest)
  return (
    <Card title={t('newest')} action={<CardLink to="/staff/customers">{t('allCustomers')}</CardLink>} flush>
      {items.length === 0 && <p className="p-5 text-muted">{t('noCustomers')}</p>}
      <Rows>
        {items.map(({ id, name, created_at }) => (
          <Row
            key={id}
            title={name}
            detail={formatDate(created_at)}
            picture={<Avatar name={name} />}
            to={customerScreenPath(id)}
          />
        ))}
      </Rows>
    </Card>
  )
}

export default function OverviewScreen(): ReactNode {
  const may = useMay()
  const overview = useData(getOverview)
  const waiting = overview.queues.reduce((sum, { count }) => sum + count, 0)
  const queues = overview.queues.toSorted((one, other) => Math.sign(other.count) - Math.sign(one.count))

  return (
    <>
      <PageHeader title={t('title')} description={t(waiting > 0 ? 'busy' : 'calm')} />
      <SetupNotice />

      {overview.is_closed && (
        <Alert
          tone="warning"
          title={t('closed')}
          action={may(setMaintenance) && <ButtonLink to="/staff/maintenance">{t('maintenance')}</ButtonLink>}
        >
          {t('closedText')}
        </Alert>
      )}
      <Stats>
        <Stat label={t('waiting')} icon={Inbox} value={waiting.toLocaleString(locale())} />
        <Stat
          label={t('customers')}
          icon={Users}
          value={overview.customers.toLocaleString(locale())}
          note={t('newCustomers', { number: overview.new_customers })}
        />
        <Stat
          label={t('services')}
          icon={Layers}
          value={overview.active_services.toLocaleString(locale())}
          note={t('suspended', { number: overview.suspended_services })}
        />
      </Stats>
      <Columns aside={<NewestCustomers />}>
        <Card title={t('attention')} flush>
          <Rows>
            {queues.map(({ kind, count, path }) => (
              <Row key={kind} title={t(`queue.${kind}`)} detail={t(`queueText.${kind}`)} to={path}>
                {count > 0 ? <Badge tone="warning">{count}</Badge> : <Badge>{t('clear')}</Badge>}
              </Row>
            ))}
          </Rows>
        </Card>
      </Columns>
    </>
  )
}

OverviewScreen.prefetch = () => Promise.all([prefetch(getOverview), prefetch(listCustomers, newest)])

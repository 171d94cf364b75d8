import type { ReactNode } from 'react'
import { getService } from '#features/services/contract.ts'
import { serviceStatus } from '#features/services/web/index.ts'
import { formatCalendarDate } from '#shared/calendar.ts'
import { prefetch, useData } from '#ui/api/queries.ts'
import { Alert } from '#ui/components/alert.tsx'
import { Avatar } from '#ui/components/avatar.tsx'
import { StatusBadge } from '#ui/components/badge.tsx'
import { PageHeader } from '#ui/components/page.tsx'
import type { FrameProps, Visit } from '#ui/screens/screen.ts'
import { Tabs } from '#ui/shell/tabs.tsx'
import { kindOf, kinds } from './kinds.ts'
import { LeadButton } from './lead-button.tsx'
import { t } from './messages.ts'

export default function ServiceFrame({ id, children }: FrameProps): ReactNode {
  const service = useData(getService, { params: { id } })
  const { nickname, cancellation, status } = service
  const { screen, icon } = kinds[kindOf(service.type)]
  return (
    <>
      <PageHeader
        title={nickname}
        picture={<Avatar name={nickname} icon={icon} size="large" />}
        badges={<StatusBadge status={serviceStatus(service)} />}
        description={[service.package.name, service.location?.location].filter(Boolean).join(' · ')}
        actions={<LeadButton topic={nickname} serviceId={id} />}
      />
      {cancellation && status !== 'cancelled' && (
        <Alert
          tone="warning"
          title={t('ending', { date: formatCalendarDate(cancellation.scheduled_date) })}
        />
      )}
      <Tabs frame={screen}>{children}</Tabs>
    </>
  )
}

ServiceFrame.prefetch = ({ id }: Visit) => prefetch(getService, { params: { id } })

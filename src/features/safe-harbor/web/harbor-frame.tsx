import { ShieldCheck } from 'lucide-react'
import type { ReactNode } from 'react'
import { getService } from '#features/services/contract.ts'
import { SiteWork } from '#features/sites/web/index.ts'
import { prefetch, useData } from '#ui/api/queries.ts'
import { Alert } from '#ui/components/alert.tsx'
import { Avatar } from '#ui/components/avatar.tsx'
import { ButtonLink } from '#ui/components/button.tsx'
import { PageHeader } from '#ui/components/page.tsx'
import { useScreen } from '#ui/screens/portal.ts'
import type { FrameProps, Visit } from '#ui/screens/screen.ts'
import { Tabs } from '#ui/shell/tabs.tsx'
import { getSafeHarbor, safeHarborPath } from '../contract.ts'
import { t } from './messages.ts'

export default function HarborFrame({ id, children }: FrameProps): ReactNode {
  const service = useData(getService, { params: { id } })
  const { name, frame = '' } = useScreen() ?? {}
  const overview = safeHarborPath(service)
  const back = frame.startsWith('plan')
    ? overview
    : `/${service.type === 'shared' ? 'shared' : 'reseller'}-hosting/${id}`
  const offer = (
    <ButtonLink size="small" to={overview}>
      {t('seeOffer')}
    </ButtonLink>
  )
  return (
    <>
      <PageHeader
        title={t('title')}
        description={`${service.nickname} · ${service.package.name}`}
        picture={<Avatar name={service.nickname} icon={ShieldCheck} size="large" />}
        actions={<ButtonLink to={back}>{t('back', { name: service.nickname })}</ButtonLink>}
      />
      <Tabs frame={frame}>
        {!service.has_safe_harbor && name !== frame && (
          <Alert tone="info" title={t('notEnrolled')} action={offer} />
        )}
        <SiteWork serviceId={id} />
        {children}
      </Tabs>
    </>
  )
}

HarborFrame.prefetch = ({ id }: Visit) =>
  Promise.all([prefetch(getService, { params: { id } }), prefetch(getSafeHarbor, { params: { id } })])

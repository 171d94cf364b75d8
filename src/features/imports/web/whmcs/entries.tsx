import { useQuery } from '@tanstack/react-query'
import { Database, Server } from 'lucide-react'
import type { ReactNode } from 'react'
import { queryFor } from '#ui/api/queries.ts'
import { Alert } from '#ui/components/alert.tsx'
import { ButtonLink } from '#ui/components/button.tsx'
import { getWaiting } from '../../whmcs-calls.ts'
import { t } from './messages.ts'
import { t as services } from './service-messages.ts'

const path = '/staff/imports/whmcs'

export function WhmcsLink(): ReactNode {
  return (
    <ButtonLink to={path} icon={Database}>
      {t('title')}
    </ButtonLink>
  )
}

export function ServicesLink(): ReactNode {
  return (
    <ButtonLink to="/staff/imports/services" icon={Server}>
      {services('title')}
    </ButtonLink>
  )
}

export function CutOverNotice(): ReactNode {
  const { data } = useQuery({ ...queryFor(getWaiting), refetchOnMount: 'always' })
  if (!data?.accounts) return null
  return (
    <Alert
      tone="warning"
      title={t('waiting', { count: data.accounts })}
      action={<ButtonLink to={path}>{t('review')}</ButtonLink>}
    >
      {t('waitingText')}
    </Alert>
  )
}

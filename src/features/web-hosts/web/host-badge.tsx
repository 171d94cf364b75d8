import type { ReactNode } from 'react'
import { Badge } from '#ui/components/badge.tsx'
import type { WebHostDetail } from '../contract.ts'
import { t } from './messages.ts'

export function HostBadge({ host }: { host: WebHostDetail }): ReactNode {
  if (!host.accepts_sites) return <Badge>{t('closed')}</Badge>
  if (host.site_count >= host.capacity) return <Badge tone="warning">{t('full')}</Badge>
  return <Badge tone="success">{t('open')}</Badge>
}

import type { ReactNode } from 'react'
import { Badge } from '#ui/components/badge.tsx'
import type { CataloguePatch } from '../contract.ts'
import { t } from './messages.ts'

export function SeverityBadge({ severity }: Pick<CataloguePatch, 'severity'>): ReactNode {
  return <Badge tone={severity === 'critical' ? 'danger' : 'neutral'}>{t(`severity.${severity}`)}</Badge>
}

import type { ReactNode } from 'react'
import { Badge, type Tone } from '#ui/components/badge.tsx'
import type { ItemStatus } from '../contract.ts'
import { t } from './messages.ts'

const tones: Record<ItemStatus, Tone> = {
  pending: 'info',
  passed: 'info',
  approved: 'info',
  installing: 'info',
  held: 'warning',
  live: 'success',
  failed: 'danger',
  rolled_back: 'danger',
  rejected: 'neutral',
  skipped: 'neutral',
}

export function UpgradeBadge({ status }: { status: ItemStatus }): ReactNode {
  return <Badge tone={tones[status]}>{t(`status.${status}`)}</Badge>
}

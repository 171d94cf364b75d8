import type { ReactNode } from 'react'
import { Badge, type Tone } from '#ui/components/badge.tsx'
import type { DomainSummary } from '../contract.ts'
import { t } from './messages.ts'

const tones = {
  pending: 'warning',
  registering: 'info',
  transferring: 'info',
  active: 'success',
  failed: 'danger',
  transferred_away: 'neutral',
  lapsed: 'neutral',
  expired: 'danger',
  leaving: 'warning',
} as const satisfies Record<string, Tone>

export function DomainBadge({ domain }: { domain: DomainSummary }): ReactNode {
  const state = domain.is_leaving ? 'leaving' : domain.is_expired ? 'expired' : domain.status
  return <Badge tone={tones[state]}>{t(state)}</Badge>
}

import type { ReactNode } from 'react'
import { formatMoney } from '#shared/money.ts'
import type { Status } from '#ui/components/badge.tsx'
import { UsageBar } from '#ui/components/usage-bar.tsx'
import { formatBytes, megabyte } from '#ui/format.ts'
import { termAbbreviations } from '#ui/term-words.ts'
import type { Service } from '../contract.ts'
import { t } from './messages.ts'

/** Work on the machine is told first, since the contract's status hides it. */
export function serviceStatus({ status, state }: Service): Status {
  return status !== 'cancelled' && (state === 'creating' || state === 'failed') ? state : status
}

/** "$190.00 / yr" */
export function termPrice({ billing_term: { amount, currency, months } }: Service): string {
  return t('perTerm', { amount: formatMoney(amount, currency), term: termAbbreviations[months] })
}

export function PlanUsage({ plan, of }: { plan: Service; of: 'sites' | 'disk' }): ReactNode {
  return of === 'sites' ? (
    <UsageBar label={t('sites')} used={plan.site_count} limit={plan.limits.sites} fillsUp />
  ) : (
    <UsageBar
      label={t('disk')}
      used={plan.disk_used_bytes}
      limit={plan.limits.disk * megabyte}
      format={formatBytes}
    />
  )
}

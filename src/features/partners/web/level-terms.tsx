import type { ReactNode } from 'react'
import { Fact, Facts } from '#ui/components/facts.tsx'
import type { Level, Partner } from '../contract.ts'
import { t } from './messages.ts'

export function recurringTerms({ recurring_percent: percent, recurring_months: count }: Level): string {
  return count === null ? t('forEver', { percent }) : t('months', { percent, count })
}

export function LevelTerms({ partner: { level, hold_days, cookie_days } }: { partner: Partner }): ReactNode {
  return (
    <>
      <Facts>
        <Fact label={t('level')}>
          <span className="capitalize">{level.name}</span>
        </Fact>
        <Fact label={t('oneTime')}>{t('percent', { percent: level.one_time_percent })}</Fact>
        <Fact label={t('recurring')}>{recurringTerms(level)}</Fact>
        <Fact label={t('hold')}>{t('days', { count: hold_days })}</Fact>
        <Fact label={t('remembered')}>{t('days', { count: cookie_days })}</Fact>
      </Facts>
      <p className="text-sm text-muted">{t('termsNote')}</p>
    </>
  )
}

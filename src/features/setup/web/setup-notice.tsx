import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { queryFor } from '#ui/api/queries.ts'
import { Alert } from '#ui/components/alert.tsx'
import { ButtonLink } from '#ui/components/button.tsx'
import { useMay } from '#ui/session.ts'
import { checklistPath, getChecklist, steps } from '../contract.ts'
import { t } from './messages.ts'

/** Tells an administrator which steps are left. */
export function SetupNotice(): ReactNode {
  const { data } = useQuery({ ...queryFor(getChecklist), enabled: useMay()(getChecklist) })
  const left = steps.filter((step) => data && !data.done.includes(step))
  if (left.length === 0) return null
  const action = (
    <ButtonLink to={checklistPath} variant="primary">
      {t('goOn')}
    </ButtonLink>
  )
  return (
    <Alert tone="info" title={t('unfinished')} action={action}>
      {t('left', { steps: left.map((step) => t(`step.${step}`)).join(', ') })}
    </Alert>
  )
}

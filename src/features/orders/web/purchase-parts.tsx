import { keepPreviousData, useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import type { Addon } from '#features/catalog/contract.ts'
import type { Service } from '#features/services/contract.ts'
import { formatMoney } from '#shared/money.ts'
import type { Term } from '#shared/terms.ts'
import { queryFor } from '#ui/api/queries.ts'
import { Alert } from '#ui/components/alert.tsx'
import { ButtonLink } from '#ui/components/button.tsx'
import { ChoiceCard, ChoiceGroup } from '#ui/components/choices.tsx'
import { Totals } from '#ui/components/totals.tsx'
import { formatPercent } from '#ui/format.ts'
import { useMay } from '#ui/session.ts'
import { termAbbreviations } from '#ui/term-words.ts'
import { estimateOrder, getOrder, orderScreenPath, type Estimate } from '../contract.ts'
import { t } from './messages.ts'

/** What one package would cost. The last answer stays while the next is asked for, and `isCurrent` tells which it is. */
export function useEstimate(
  packageId: number | undefined,
  term: Term,
  addons: number[],
): { estimate: Estimate | undefined; isCurrent: boolean } {
  const items = [{ package_id: packageId ?? 0, term, addons }]
  const { data, isPlaceholderData } = useQuery({
    ...queryFor(estimateOrder, { body: { items } }),
    enabled: packageId !== undefined,
    placeholderData: keepPreviousData,
  })
  return { estimate: data, isCurrent: data !== undefined && !isPlaceholderData }
}

export function EstimateTotals({ estimate }: { estimate: Estimate }): ReactNode {
  return (
    <Totals
      currency={estimate.currency}
      lines={[
        ...estimate.lines.map((line) => ({ label: line.description, amount: line.total })),
        ...estimate.taxes.map(({ name, rate, amount }) => ({
          label: `${name} ${formatPercent(rate)}`,
          amount,
        })),
        { label: t('estimateDue'), amount: estimate.total, strong: true },
      ]}
    />
  )
}

interface AddonChoicesProps {
  legend: string
  addons: Addon[]
  term: Term
  value: number[]
  onChange: (ids: number[]) => void
}

export function AddonChoices({ legend, addons, term, value, onChange }: AddonChoicesProps): ReactNode {
  if (addons.length === 0) return null
  return (
    <ChoiceGroup legend={legend} columns={2}>
      {addons.map(({ id, name, description, term_fees, currency }) => (
        <ChoiceCard
          key={id}
          type="checkbox"
          title={name}
          detail={description}
          aside={`${formatMoney(term_fees[term], currency)} / ${termAbbreviations[term]}`}
          checked={value.includes(id)}
          onChange={(isChosen) => onChange(isChosen ? [...value, id] : value.filter((other) => other !== id))}
        />
      ))}
    </ChoiceGroup>
  )
}

/** Leads from a service that waits for its payment to its order. */
export function UnpaidNotice({ service }: { service: Service }): ReactNode {
  const may = useMay()
  const { status, state, order_id } = service
  if (status !== 'pending' || state !== 'pending' || order_id === null) return null
  const action = may(getOrder) && <ButtonLink to={orderScreenPath(order_id)}>{t('viewOrder')}</ButtonLink>
  return <Alert tone="warning" title={t('unpaidService')} action={action} />
}

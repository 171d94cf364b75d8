import type { ReactNode } from 'react'
import { Totals } from '#ui/components/totals.tsx'
import { formatPercent } from '#ui/format.ts'
import type { ChangeEstimate } from '../contract.ts'
import { t } from './messages.ts'

export function EstimateTotals({
  estimate: data,
  showsRenewal = true,
}: {
  estimate: ChangeEstimate
  showsRenewal?: boolean
}): ReactNode {
  return (
    <Totals
      currency={data.currency}
      lines={[
        ...data.lines.map((line) => ({ label: line.description, amount: line.total })),
        ...data.taxes.map(({ name, rate, amount }) => ({ label: `${name} ${formatPercent(rate)}`, amount })),
        {
          label: t(data.total.startsWith('-') ? 'credited' : 'dueNow'),
          amount: data.total.replace('-', ''),
          strong: true,
        },
        ...(showsRenewal ? [{ label: t('later'), amount: data.renewal_total }] : []),
      ]}
    />
  )
}

import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { queryFor } from '#ui/api/queries.ts'
import { Card } from '#ui/components/card.tsx'
import { Copyable } from '#ui/components/copy.tsx'
import { Fact, Facts } from '#ui/components/facts.tsx'
import { getPaymentOptions } from '../contract.ts'
import { t } from './messages.ts'

/** Where to send an unpaid invoice's money, for an account that pays by transfer. */
export function TransferInstructions({ invoiceNumber }: { invoiceNumber: string }): ReactNode {
  const { data } = useQuery(queryFor(getPaymentOptions))
  if (data?.payment_type !== 'transfer' || !data.transfer_instructions) return null
  return (
    <Card title={t('info.transfer')}>
      <p className="mb-3 whitespace-pre-line text-muted">{data.transfer_instructions}</p>
      <Facts>
        <Fact label={t('reference')}>
          <Copyable label={t('reference')} value={invoiceNumber} />
        </Fact>
      </Facts>
    </Card>
  )
}

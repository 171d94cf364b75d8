import type { ReactNode } from 'react'
import type { Preview } from '#features/invoices/contract.ts'
import { Totals } from '#ui/components/totals.tsx'
import { t } from './messages.ts'

export function Price({ preview }: { preview: Preview }): ReactNode {
  return (
    <Totals
      currency={preview.currency}
      lines={[
        ...preview.lines.map(({ description, total }) => ({ label: description, amount: total })),
        ...(preview.prices_include_tax ? [] : preview.taxes).map(({ name, amount }) => ({
          label: name,
          amount,
        })),
        { label: t('total'), amount: preview.total, strong: true },
      ]}
    />
  )
}

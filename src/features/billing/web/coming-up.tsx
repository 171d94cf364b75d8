import { useState, type ReactNode } from 'react'
import { getAmountsDue, mostInvoicesAtOnce, payInvoices } from '#features/payments/contract.ts'
import { PayDialog } from '#features/payments/web/index.ts'
import { formatCalendarDate } from '#shared/calendar.ts'
import { formatMoney, sum, toDecimal, toMinor } from '#shared/money.ts'
import { useData } from '#ui/api/queries.ts'
import { Alert } from '#ui/components/alert.tsx'
import { Button } from '#ui/components/button.tsx'
import { Card } from '#ui/components/card.tsx'
import { Totals } from '#ui/components/totals.tsx'
import { formatPercent } from '#ui/format.ts'
import { useRefusal } from '#ui/session.ts'
import { getBillingOverview } from '../contract.ts'
import { t } from './messages.ts'

export function UnpaidInvoices(): ReactNode {
  const { invoices: all, currency } = useData(getAmountsDue)
  const [isPaying, setPaying] = useState(false)
  const refusal = useRefusal(payInvoices)
  const invoices = all.slice(0, mostInvoicesAtOnce)
  if (invoices.length === 0) return null
  const total = toDecimal(sum(invoices.map(({ due }) => toMinor(due, currency) ?? 0)), currency)
  const pay = (
    <Button variant="primary" disabledReason={refusal} onClick={() => setPaying(true)}>
      {t('payAll', { amount: formatMoney(total, currency) })}
    </Button>
  )
  return (
    <>
      <Alert tone="warning" title={t('unpaid', { count: all.length })} action={pay}>
        {invoices.map(({ full_id }) => full_id).join(', ')}
      </Alert>
      {isPaying && (
        <PayDialog
          invoiceIds={invoices.map(({ id }) => id)}
          due={{ total, currency }}
          onClose={() => setPaying(false)}
        />
      )}
    </>
  )
}

export function NextInvoices(): ReactNode {
  return useData(getBillingOverview).next_invoices.map(({ date, lines, taxes, total, currency }, index) => (
    <Card key={index} title={t('next', { date: formatCalendarDate(date) })}>
      <Totals
        currency={currency}
        lines={[
          ...lines.map((line) => ({ label: line.description, amount: line.total })),
          ...taxes.map(({ name, rate, amount }) => ({ label: `${name} ${formatPercent(rate)}`, amount })),
          { label: t('nextTotal'), amount: total, strong: true },
        ]}
      />
    </Card>
  ))
}

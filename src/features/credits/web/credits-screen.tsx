import { Coins } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { formatCalendarDate } from '#shared/calendar.ts'
import { defineMessages } from '#shared/messages.ts'
import { formatMoney } from '#shared/money.ts'
import { change } from '#ui/api/queries.ts'
import { ActionButton } from '#ui/components/action-button.tsx'
import { StatusBadge } from '#ui/components/badge.tsx'
import { Button } from '#ui/components/button.tsx'
import { Dialog } from '#ui/components/dialog.tsx'
import { EmptyState } from '#ui/components/empty-state.tsx'
import { Identity } from '#ui/components/rows.tsx'
import { TextField } from '#ui/forms/fields.tsx'
import { Form, FormActions, useForm } from '#ui/forms/form.tsx'
import type { Visit } from '#ui/screens/screen.ts'
import { useRefusal } from '#ui/session.ts'
import { DataTable } from '#ui/table/data-table.tsx'
import { defineList, prefetchList } from '#ui/table/list.ts'
import { listCredits, redeemCredit, releaseCredit, type Credit } from '../contract.ts'

const t = defineMessages('credits', {
  en: {
    credits: 'Credits',
    status: 'Status',
    date: 'Date',
    left: 'Left',
    of: '{{amount}} granted',
    until: '{{amount}}, good until {{date}}',
    release: 'Release',
    redeem: 'Redeem a code',
    code: 'Code',
    submit: 'Redeem',
    empty: 'No credit yet',
    emptyText: 'Credit pays your invoices before your payment method is charged.',
  },
})

function CreditStatus({ id, status }: Credit): ReactNode {
  const refusal = useRefusal(releaseCredit)
  return (
    <span className="flex flex-wrap items-center gap-2 @xl:flex-nowrap">
      <StatusBadge status={status} />
      {status === 'held' && (
        <ActionButton
          size="small"
          disabledReason={refusal}
          action={() => change(releaseCredit, { params: { id } })}
        >
          {t('release')}
        </ActionButton>
      )}
    </span>
  )
}

const credits = defineList({
  endpoint: listCredits,
  label: t('credits'),
  rowKey: (credit) => credit.id,
  columns: [
    {
      title: t('credits'),
      cell: ({ description, amount, currency, last_day }) => (
        <Identity
          title={description}
          detail={t(last_day ? 'until' : 'of', {
            amount: formatMoney(amount, currency),
            date: last_day ? formatCalendarDate(last_day) : '',
          })}
        />
      ),
    },
    { title: t('status'), cell: (credit) => <CreditStatus {...credit} /> },
    {
      title: t('date'),
      sortBy: 'credit_date',
      from: 'small',
      cell: (row) => formatCalendarDate(row.credit_date),
    },
    { title: t('left'), align: 'right', cell: (row) => formatMoney(row.remaining_amount, row.currency) },
  ],
})

function RedeemDialog({ onClose }: { onClose: () => void }): ReactNode {
  const form = useForm(redeemCredit.body, { code: '' })
  return (
    <Dialog title={t('redeem')} onClose={onClose}>
      <Form form={form} onSubmit={(body) => change(redeemCredit, { body }).then(onClose)}>
        <TextField form={form} name="code" label={t('code')} mono autoComplete="off" />
        <FormActions submit={t('submit')} onCancel={onClose} />
      </Form>
    </Dialog>
  )
}

export default function CreditsScreen(): ReactNode {
  const [isRedeeming, setRedeeming] = useState(false)
  const redeem = (
    <Button variant="primary" disabledReason={useRefusal(redeemCredit)} onClick={() => setRedeeming(true)}>
      {t('redeem')}
    </Button>
  )
  return (
    <>
      <DataTable
        list={credits}
        actions={redeem}
        empty={<EmptyState icon={Coins} title={t('empty')} text={t('emptyText')} action={redeem} />}
      />
      {isRedeeming && <RedeemDialog onClose={() => setRedeeming(false)} />}
    </>
  )
}

CreditsScreen.prefetch = ({ search }: Visit) => prefetchList(credits, search)

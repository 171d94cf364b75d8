import type { ReactNode } from 'react'
import { creditInvoice, recordTransfer, type getAnyInvoice } from '#features/payments/contract.ts'
import type { Output } from '#shared/api/endpoint.ts'
import { formatMoney } from '#shared/money.ts'
import { change } from '#ui/api/queries.ts'
import { Dialog } from '#ui/components/dialog.tsx'
import { SelectField, TextField } from '#ui/forms/fields.tsx'
import { Form, FormActions, useForm } from '#ui/forms/form.tsx'
import { t } from './messages.ts'

interface DialogProps {
  invoice: Output<typeof getAnyInvoice>
  onClose: () => void
}

export function PaymentDialog({ invoice: { id, due, currency }, onClose }: DialogProps): ReactNode {
  const form = useForm(recordTransfer.body, { amount: due, reference: '' })
  return (
    <Dialog title={t('record')} description={t('recordText')} onClose={onClose}>
      <Form form={form} onSubmit={(body) => change(recordTransfer, { params: { id }, body }).then(onClose)}>
        <TextField
          form={form}
          name="amount"
          label={t('amount', { currency })}
          inputMode="decimal"
          autoComplete="off"
        />
        <TextField
          form={form}
          name="reference"
          label={t('reference')}
          hint={t('referenceHint')}
          autoComplete="off"
          mono
        />
        <FormActions submit={t('record')} onCancel={onClose} />
      </Form>
    </Dialog>
  )
}

export function CreditNoteDialog({
  invoice: { id, creditable, due, currency },
  onClose,
}: DialogProps): ReactNode {
  const form = useForm(creditInvoice.body, { amount: creditable, reason: '', refund_to: 'source' })
  const ways = (['source', 'credit'] as const).map((value) => ({ value, label: t(`to.${value}`) }))
  return (
    <Dialog title={t('correct')} description={t('correctText')} onClose={onClose}>
      <Form form={form} onSubmit={(body) => change(creditInvoice, { params: { id }, body }).then(onClose)}>
        <TextField
          form={form}
          name="amount"
          label={t('amount', { currency })}
          hint={t('mostHint', { amount: formatMoney(creditable, currency) })}
          inputMode="decimal"
          autoComplete="off"
        />
        <TextField form={form} name="reason" label={t('reason')} hint={t('reasonHint')} />
        {due !== creditable && (
          <SelectField
            form={form}
            name="refund_to"
            label={t('refundTo')}
            hint={t('refundToHint')}
            options={ways}
          />
        )}
        <FormActions submit={t('issue')} onCancel={onClose} />
      </Form>
    </Dialog>
  )
}

import type { ReactNode } from 'react'
import { useController } from 'react-hook-form'
import { customerScreenPath } from '#features/customers/contract.ts'
import { countryName } from '#shared/countries.ts'
import { formatMoney } from '#shared/money.ts'
import { change } from '#ui/api/queries.ts'
import { Alert } from '#ui/components/alert.tsx'
import { StatusBadge } from '#ui/components/badge.tsx'
import { Choices } from '#ui/components/choices.tsx'
import { Copyable } from '#ui/components/copy.tsx'
import { Dialog } from '#ui/components/dialog.tsx'
import { Fact, Facts } from '#ui/components/facts.tsx'
import { Link } from '#ui/components/link.tsx'
import { TextField } from '#ui/forms/fields.tsx'
import { Form, FormActions, useForm } from '#ui/forms/form.tsx'
import { decideReview, type Review } from '../contract.ts'
import { t } from './messages.ts'

function Decision({ id, onClose }: { id: number; onClose: () => void }): ReactNode {
  const form = useForm(decideReview.body, { status: 'approved', note: '' })
  const { field } = useController({ control: form.control, name: 'status' })
  const choices = decideReview.body.shape.status.options.map((value) => ({
    value,
    title: t(value),
    detail: t(`${value}Text`),
  }))
  return (
    <Form form={form} onSubmit={(body) => change(decideReview, { params: { id }, body }).then(onClose)}>
      <Choices legend={t('decision')} choices={choices} value={field.value} onChange={field.onChange} />
      <TextField form={form} name="note" label={t('note')} hint={t('noteHint')} autoComplete="off" optional />
      <FormActions
        submit={t(`submit.${field.value}`)}
        variant={field.value === 'rejected' ? 'danger' : 'primary'}
        onCancel={onClose}
      />
    </Form>
  )
}

export function ReviewDialog({ review, onClose }: { review: Review; onClose: () => void }): ReactNode {
  return (
    <Dialog title={review.description} onClose={onClose}>
      <div className="@container flex flex-col gap-5">
        <Alert tone="warning" title={t('why')}>
          {review.reasons.join(' ')}
        </Alert>
        <Facts>
          <Fact label={t('customer')}>
            <Link to={customerScreenPath(review.client_id)} className="link truncate">
              {review.client_name}
            </Link>
          </Fact>
          <Fact label={t('invoice')}>
            <Link to={`/staff/invoices/${review.invoice_id}`} className="link">
              {formatMoney(review.total, review.currency)}
            </Link>
            {review.is_paid && <StatusBadge status="paid" />}
          </Fact>
          {review.country && <Fact label={t('country')}>{countryName(review.country)}</Fact>}
          {review.ip && (
            <Fact label={t('ip')}>
              <Copyable label={t('ip')} value={review.ip} />
            </Fact>
          )}
          {review.decided_by && <Fact label={t('decidedBy')}>{review.decided_by}</Fact>}
          {review.note && <Fact label={t('note')}>{review.note}</Fact>}
        </Facts>
        {review.status === 'pending' && <Decision id={review.id} onClose={onClose} />}
      </div>
    </Dialog>
  )
}

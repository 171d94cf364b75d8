import type { ReactNode } from 'react'
import * as z from 'zod'
import { giveCredit } from '#features/credits/contract.ts'
import { call } from '#ui/api/call.ts'
import { change } from '#ui/api/queries.ts'
import { Dialog } from '#ui/components/dialog.tsx'
import { toast } from '#ui/components/toasts.tsx'
import { SelectField, TextField } from '#ui/forms/fields.tsx'
import { Form, FormActions, useForm } from '#ui/forms/form.tsx'
import { reopenAt } from '#ui/session.ts'
import { impersonate, setSuspension, type Customer } from '../contract.ts'
import { t } from './messages.ts'

interface DialogProps {
  customer: Customer
  onClose: () => void
}

export function ImpersonateDialog({ customer: { id }, onClose }: DialogProps): ReactNode {
  const form = useForm(impersonate.body, { reason: '', minutes: '30' })
  const lengths = [15, 30, 60].map((number) => ({ value: String(number), label: t('minutes', { number }) }))
  return (
    <Dialog title={t('impersonate')} description={t('impersonateText')} onClose={onClose}>
      <Form
        form={form}
        guarded={false}
        onSubmit={(body) => call(impersonate, { params: { id }, body }).then(() => reopenAt('/'))}
      >
        <TextField form={form} name="reason" label={t('reason')} hint={t('reasonHint')} autoComplete="off" />
        <SelectField form={form} name="minutes" label={t('length')} options={lengths} />
        <FormActions submit={t('start')} onCancel={onClose} />
      </Form>
    </Dialog>
  )
}

export function SuspensionDialog({
  customer: { id },
  suspended,
  onClose,
}: DialogProps & { suspended: boolean }): ReactNode {
  const form = useForm(setSuspension.body, { suspended, reason: '' })
  const title = t(suspended ? 'suspendAll' : 'resumeAll')
  return (
    <Dialog title={title} description={t(suspended ? 'suspendAllText' : 'resumeAllText')} onClose={onClose}>
      <Form
        form={form}
        onSubmit={async (body) => {
          const { services } = await change(setSuspension, { params: { id }, body })
          toast(t('changed', { number: services }))
          onClose()
        }}
      >
        <TextField form={form} name="reason" label={t('reason')} hint={t('reasonHint')} autoComplete="off" />
        <FormActions submit={title} variant={suspended ? 'danger' : 'primary'} onCancel={onClose} />
      </Form>
    </Dialog>
  )
}

const creditFields = giveCredit.body.extend({ last_day: giveCredit.body.shape.last_day.or(z.literal('')) })

export function CreditDialog({ customer: { id, currency }, onClose }: DialogProps): ReactNode {
  const form = useForm(creditFields, { amount: '', description: '', last_day: '' })
  return (
    <Dialog title={t('giveCredit')} description={t('giveCreditText')} onClose={onClose}>
      <Form
        form={form}
        onSubmit={({ last_day, ...body }) =>
          change(giveCredit, { params: { id }, body: { ...body, last_day: last_day || undefined } }).then(
            onClose,
          )
        }
      >
        <TextField
          form={form}
          name="amount"
          label={t('amount', { currency })}
          inputMode="decimal"
          autoComplete="off"
        />
        <TextField form={form} name="description" label={t('description')} hint={t('descriptionHint')} />
        <TextField form={form} name="last_day" label={t('lastDay')} type="date" optional />
        <FormActions submit={t('giveCredit')} onCancel={onClose} />
      </Form>
    </Dialog>
  )
}

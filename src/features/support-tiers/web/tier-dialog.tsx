import type { ReactNode } from 'react'
import { change } from '#ui/api/queries.ts'
import { Dialog } from '#ui/components/dialog.tsx'
import { CheckboxField, TextAreaField, TextField } from '#ui/forms/fields.tsx'
import { Form, FormActions, useForm } from '#ui/forms/form.tsx'
import { addTier, changeTier, type Tier } from '../contract.ts'
import { t } from './messages.ts'

const blank = { name: '', response_hours: '', chat_url: '', is_default: false }

export function TierDialog({ tier, onClose }: { tier: Tier | undefined; onClose: () => void }): ReactNode {
  const form = useForm(addTier.body, {
    ...(tier ?? blank),
    phone_numbers: tier?.phone_numbers.join('\n') ?? '',
  })
  return (
    <Dialog title={tier?.name ?? t('add')} onClose={onClose}>
      <Form
        form={form}
        onSubmit={(body) =>
          (tier ? change(changeTier, { params: { id: tier.id }, body }) : change(addTier, { body })).then(
            onClose,
          )
        }
      >
        <TextField form={form} name="name" label={t('name')} autoComplete="off" />
        <TextField form={form} name="response_hours" label={t('hours')} inputMode="numeric" />
        <TextAreaField
          form={form}
          name="phone_numbers"
          label={t('phones')}
          hint={t('phonesHint')}
          rows={2}
          optional
        />
        <TextField form={form} name="chat_url" label={t('chat')} inputMode="url" optional mono />
        <CheckboxField form={form} name="is_default" label={t('isDefault')} />
        <FormActions submit={t('save')} onCancel={onClose} />
      </Form>
    </Dialog>
  )
}

import type { ReactNode } from 'react'
import * as z from 'zod'
import { line } from '#shared/fields.ts'
import { change } from '#ui/api/queries.ts'
import { Dialog } from '#ui/components/dialog.tsx'
import { TextField } from '#ui/forms/fields.tsx'
import { Form, FormActions, useForm } from '#ui/forms/form.tsx'
import { expiryField } from '../card-fields.ts'
import { editCreditCard, type PaymentMethod } from '../contract.ts'
import { expiryMonth } from './cards.ts'
import { t } from './messages.ts'

const schema = z.object({ name: line(100), expiration: expiryField })

export function EditCardDialog({ card, onClose }: { card: PaymentMethod; onClose: () => void }): ReactNode {
  const form = useForm(schema, { name: card.name, expiration: expiryMonth(card.expiration) })
  return (
    <Dialog title={card.identity} description={t('info.editText')} onClose={onClose}>
      <Form
        form={form}
        onSubmit={(body) => change(editCreditCard, { params: { id: card.id }, body }).then(onClose)}
      >
        <TextField form={form} name="name" label={t('form.name')} autoComplete="cc-name" />
        <TextField form={form} name="expiration" label={t('form.expiry')} mono autoComplete="cc-exp" />
        <FormActions submit={t('info.save')} onCancel={onClose} />
      </Form>
    </Dialog>
  )
}

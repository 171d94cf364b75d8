import type { ReactNode } from 'react'
import { change } from '#ui/api/queries.ts'
import { Dialog } from '#ui/components/dialog.tsx'
import { TextField } from '#ui/forms/fields.tsx'
import { Form, FormActions, useForm } from '#ui/forms/form.tsx'
import { setReverseRecord, type ReverseRecord } from '../contract.ts'
import { t } from './messages.ts'

export function NameDialog({
  address: { id, ip, target, ttl },
  onClose,
}: {
  address: ReverseRecord
  onClose: () => void
}): ReactNode {
  const form = useForm(setReverseRecord.body, { target: target ?? '', ttl })
  return (
    <Dialog title={t('setFor', { ip })} onClose={onClose}>
      <Form form={form} onSubmit={(body) => change(setReverseRecord, { params: { id }, body }).then(onClose)}>
        <TextField form={form} name="target" label={t('name')} hint={t('nameHint')} mono autoComplete="off" />
        <TextField form={form} name="ttl" label={t('ttl')} inputMode="numeric" mono />
        <FormActions submit={t('set')} onCancel={onClose} />
      </Form>
    </Dialog>
  )
}

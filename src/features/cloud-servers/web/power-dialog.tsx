import type { ReactNode } from 'react'
import { change } from '#ui/api/queries.ts'
import { Dialog } from '#ui/components/dialog.tsx'
import { CheckboxField } from '#ui/forms/fields.tsx'
import { Form, FormActions, useForm } from '#ui/forms/form.tsx'
import { rebootServer, stopServer, type Server } from '../contract.ts'
import { t } from './messages.ts'

interface PowerDialogProps {
  server: Server
  action: 'stop' | 'reboot'
  onClose: () => void
}

export function PowerDialog({ server: { id, nickname }, action, onClose }: PowerDialogProps): ReactNode {
  const form = useForm(stopServer.body, { force: false })
  const call = action === 'stop' ? stopServer : rebootServer
  return (
    <Dialog
      title={t(`${action}.title`, { name: nickname })}
      description={t(`${action}.text`)}
      onClose={onClose}
    >
      <Form
        form={form}
        guarded={false}
        onSubmit={(body) => change(call, { params: { id }, body }).then(onClose)}
      >
        <CheckboxField form={form} name="force" label={t(`${action}.force`)} hint={t('forceHint')} />
        <FormActions submit={t(`${action}.confirm`)} onCancel={onClose} />
      </Form>
    </Dialog>
  )
}

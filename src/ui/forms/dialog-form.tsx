import type { ReactNode } from 'react'
import type { FieldValues } from 'react-hook-form'
import { Dialog, type DialogProps } from '../components/dialog.tsx'
import { Form, FormActions, type FormOf } from './form.tsx'

interface DialogFormProps<Typed extends FieldValues, Checked> extends DialogProps {
  form: FormOf<Typed, Checked>
  submit: string
  /** The dialog closes when this succeeds. */
  onSubmit: (values: Checked) => Promise<unknown>
}

export function DialogForm<Typed extends FieldValues, Checked>(
  props: DialogFormProps<Typed, Checked>,
): ReactNode {
  const { form, submit, onSubmit, children, ...dialog } = props
  return (
    <Dialog {...dialog}>
      <Form form={form} onSubmit={(values) => onSubmit(values).then(dialog.onClose)}>
        {children}
        <FormActions submit={submit} onCancel={dialog.onClose} />
      </Form>
    </Dialog>
  )
}

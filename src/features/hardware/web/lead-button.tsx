import { MessageSquareText } from 'lucide-react'
import type { ReactNode } from 'react'
import { sendLead, sendServiceLead } from '#features/requests/contract.ts'
import { ticketScreenPath } from '#features/tickets/contract.ts'
import { change } from '#ui/api/queries.ts'
import { Button } from '#ui/components/button.tsx'
import { Dialog } from '#ui/components/dialog.tsx'
import { TextAreaField } from '#ui/forms/fields.tsx'
import { Form, FormActions, useForm } from '#ui/forms/form.tsx'
import { useGo } from '#ui/screens/navigation.ts'
import { useOpenForm } from '#ui/screens/open-form.ts'
import { useRefusal } from '#ui/session.ts'
import { t } from './messages.ts'

interface LeadProps {
  topic: string
  serviceId?: number
}

function LeadDialog({ topic, serviceId: id, onClose }: LeadProps & { onClose: () => void }): ReactNode {
  const go = useGo()
  const form = useForm(sendLead.body, { topic, message: '' })
  async function send(body: { topic: string; message: string }): Promise<void> {
    const ticket = await (id ? change(sendServiceLead, { params: { id }, body }) : change(sendLead, { body }))
    await go(ticketScreenPath(ticket.id))
  }
  return (
    <Dialog title={t('lead')} description={t('leadText')} onClose={onClose}>
      <Form form={form} onSubmit={send}>
        <TextAreaField form={form} name="message" label={t('leadMessage')} rows={6} />
        <FormActions submit={t('leadSubmit')} onCancel={onClose} />
      </Form>
    </Dialog>
  )
}

export function LeadButton(props: LeadProps): ReactNode {
  const { value, open, close } = useOpenForm('sales')
  return (
    <>
      <Button icon={MessageSquareText} disabledReason={useRefusal(sendLead)} onClick={() => open()}>
        {t('lead')}
      </Button>
      {value && <LeadDialog {...props} onClose={close} />}
    </>
  )
}

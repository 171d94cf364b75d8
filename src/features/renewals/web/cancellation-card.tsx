import { useState, type ReactNode } from 'react'
import * as z from 'zod'
import {
  answersSchema,
  cancelService,
  getCancellationQuestions,
  revokeCancellation,
} from '#features/cancellations/contract.ts'
import type { Service } from '#features/services/contract.ts'
import { formatCalendarDate } from '#shared/calendar.ts'
import { change, useData } from '#ui/api/queries.ts'
import { ActionButton } from '#ui/components/action-button.tsx'
import { Button } from '#ui/components/button.tsx'
import { Card } from '#ui/components/card.tsx'
import { Dialog } from '#ui/components/dialog.tsx'
import { SelectField, TextField } from '#ui/forms/fields.tsx'
import { Form, FormActions, useForm } from '#ui/forms/form.tsx'
import { useRefusal } from '#ui/session.ts'
import { t } from './messages.ts'

function Questions({ serviceId, onClose }: { serviceId: number; onClose: () => void }): ReactNode {
  const { questions } = useData(getCancellationQuestions)
  const form = useForm(z.object({ answers: answersSchema(questions) }), {
    answers: Object.fromEntries(questions.map(({ id }) => [id, ''])),
  })
  return (
    <Form
      form={form}
      onSubmit={({ answers }) =>
        change(cancelService, { body: { service_id: serviceId, answers } }).then(onClose)
      }
    >
      {questions.map(({ id, question, type, options, option_labels }) =>
        type === 'select' ? (
          <SelectField
            key={id}
            form={form}
            name={`answers.${id}`}
            label={question}
            options={[
              { value: '', label: t('noAnswer') },
              ...options.map((value, index) => ({ value, label: option_labels[index] ?? value })),
            ]}
          />
        ) : (
          <TextField key={id} form={form} name={`answers.${id}`} label={question} />
        ),
      )}
      <FormActions submit={t('cancel')} variant="danger" />
    </Form>
  )
}

export function CancellationCard({ service }: { service: Service }): ReactNode {
  const { cancellation } = service
  const [isAsking, setAsking] = useState(false)
  const close = (): void => setAsking(false)
  const refusal = useRefusal(cancellation ? revokeCancellation : cancelService)
  const text = t('cancelText', {
    date: formatCalendarDate(cancellation?.scheduled_date ?? service.billing_term.next_bill_date),
  })
  return (
    <Card title={t('cancel')}>
      <p className="mb-3 text-muted">{text}</p>
      {cancellation ? (
        <ActionButton
          variant="primary"
          disabledReason={refusal}
          action={() => change(revokeCancellation, { params: { id: cancellation.id } })}
        >
          {t('keep')}
        </ActionButton>
      ) : (
        <Button disabledReason={refusal} onClick={() => setAsking(true)}>
          {t('cancel')}
        </Button>
      )}
      {isAsking && (
        <Dialog title={t('cancel')} description={text} onClose={close}>
          <Questions serviceId={service.id} onClose={close} />
        </Dialog>
      )}
    </Card>
  )
}

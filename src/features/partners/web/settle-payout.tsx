import { useState, type ReactNode } from 'react'
import { formatMoney } from '#shared/money.ts'
import { call } from '#ui/api/call.ts'
import { change } from '#ui/api/queries.ts'
import { ActionButton } from '#ui/components/action-button.tsx'
import { Alert } from '#ui/components/alert.tsx'
import { Copyable } from '#ui/components/copy.tsx'
import { Dialog } from '#ui/components/dialog.tsx'
import { Fact, Facts } from '#ui/components/facts.tsx'
import { SelectField, TextField } from '#ui/forms/fields.tsx'
import { Form, FormActions, useForm } from '#ui/forms/form.tsx'
import { revealInstructions, settlePayout, type StaffPayout } from '../contract.ts'
import { t } from './messages.ts'

const shownFields = [
  'paypal_email',
  'payee_name',
  'payee_address',
  'bank_name',
  'account_number',
  'swift_code',
  'routing_number',
  'account_type',
] as const

interface SettleProps {
  payout: StaffPayout
  instructions: Partial<Record<string, string>>
  onClose: () => void
}

function SettleDialog({ payout, instructions, onClose }: SettleProps): ReactNode {
  const form = useForm(settlePayout.body, { status: 'succeeded', note: '' })
  const title = t('settleTitle', {
    amount: formatMoney(payout.amount, payout.currency),
    name: payout.client_name,
  })
  const outcomes = [
    { value: 'succeeded', label: t('sent') },
    { value: 'failed', label: t('notSent') },
  ]
  return (
    <Dialog title={title} description={t(`method.${payout.method}`)} onClose={onClose}>
      <Form
        form={form}
        onSubmit={(body) => change(settlePayout, { params: { id: payout.id }, body }).then(onClose)}
      >
        {payout.method === 'paypal' && <Alert tone="warning">{t('askPaypal')}</Alert>}
        <Facts>
          {shownFields.map((name) => {
            const [label, value] = [t(`field.${name}`), instructions[name]]
            return (
              value && (
                <Fact key={name} label={label}>
                  <Copyable value={value} label={label} />
                </Fact>
              )
            )
          })}
        </Facts>
        <SelectField form={form} name="status" label={t('outcome')} options={outcomes} />
        <TextField form={form} name="note" label={t('note')} hint={t('noteHint')} autoComplete="off" />
        <FormActions submit={t('save')} onCancel={onClose} />
      </Form>
    </Dialog>
  )
}

export function SettlePayout({ payout }: { payout: StaffPayout }): ReactNode {
  const [instructions, setInstructions] = useState<SettleProps['instructions']>()
  return (
    <>
      <ActionButton
        size="small"
        action={() => call(revealInstructions, { params: { id: payout.id } }).then(setInstructions)}
      >
        {t('settle')}
      </ActionButton>
      {instructions && (
        <SettleDialog {...{ payout, instructions }} onClose={() => setInstructions(undefined)} />
      )}
    </>
  )
}

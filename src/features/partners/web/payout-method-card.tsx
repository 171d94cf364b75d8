import type { ReactNode } from 'react'
import { formatMoney } from '#shared/money.ts'
import { change, useData } from '#ui/api/queries.ts'
import { ActionButton } from '#ui/components/action-button.tsx'
import { Badge } from '#ui/components/badge.tsx'
import { Button } from '#ui/components/button.tsx'
import { Card } from '#ui/components/card.tsx'
import { Dialog } from '#ui/components/dialog.tsx'
import { Row, Rows } from '#ui/components/rows.tsx'
import { SelectField, TextField } from '#ui/forms/fields.tsx'
import { Form, FormActions, useForm } from '#ui/forms/form.tsx'
import { useOpenForm } from '#ui/screens/open-form.ts'
import { useRefusal } from '#ui/session.ts'
import { getPartner, getPayoutSettings, payoutTypes, saveInstructions, setPayoutType } from '../contract.ts'
import { t } from './messages.ts'

const fieldsOf = {
  paypal: ['paypal_email'],
  wire: ['payee_name', 'payee_address', 'bank_name', 'account_number', 'swift_code'],
  ach: ['payee_name', 'bank_name', 'routing_number', 'account_number'],
} as const

function InstructionsDialog({
  method,
  onClose,
}: {
  method: keyof typeof fieldsOf
  onClose: () => void
}): ReactNode {
  const names = fieldsOf[method]
  const form = useForm(saveInstructions.body, {
    ...Object.fromEntries(names.map((name) => [name, ''])),
    method,
  })
  const kinds = (['checking', 'savings'] as const).map((value) => ({ value, label: t(value) }))
  return (
    <Dialog title={t(`method.${method}`)} onClose={onClose}>
      <Form form={form} onSubmit={(body) => change(saveInstructions, { body }).then(onClose)}>
        {names.map((name) => (
          <TextField
            key={name}
            form={form}
            name={name}
            label={t(method === 'wire' && name === 'account_number' ? 'iban' : `field.${name}`)}
            mono={/number|code|email/.test(name)}
            autoComplete="off"
          />
        ))}
        {method === 'ach' && (
          <SelectField form={form} name="account_type" label={t('field.account_type')} options={kinds} />
        )}
        <FormActions submit={t('saveAndUse')} onCancel={onClose} />
      </Form>
    </Dialog>
  )
}

export function PayoutMethodCard(): ReactNode {
  const { payout_type, destinations } = useData(getPayoutSettings)
  const { minimum_payout, currency } = useData(getPartner)
  const refusal = useRefusal(saveInstructions)
  const editing = useOpenForm('method')
  const edited = payoutTypes.find((type) => type === editing.value)
  return (
    <Card
      title={t('payoutMethod')}
      description={t('minimum', { amount: formatMoney(String(minimum_payout), currency) })}
      flush
    >
      <Rows>
        {payoutTypes.map((type) => {
          const method = t(`method.${type}`)
          const summary =
            type === 'credit' ? t('creditText') : destinations.find((each) => each.method === type)?.summary
          const action = t(summary ? 'change' : 'setUp')
          return (
            <Row key={type} title={method} detail={summary ?? t('notSetUp')}>
              {type === payout_type && <Badge tone="success">{t('inUse')}</Badge>}
              {type !== payout_type && summary && (
                <ActionButton
                  size="small"
                  aria-label={t('useMethod', { method })}
                  disabledReason={refusal}
                  action={() => change(setPayoutType, { body: { payout_type: type } })}
                >
                  {t('use')}
                </ActionButton>
              )}
              {type !== 'credit' && (
                <Button
                  size="small"
                  aria-label={t('detailsFor', { action, method })}
                  disabledReason={refusal}
                  onClick={() => editing.open(type)}
                >
                  {action}
                </Button>
              )}
            </Row>
          )
        })}
      </Rows>
      {edited && edited !== 'credit' && (
        <InstructionsDialog key={edited} method={edited} onClose={editing.close} />
      )}
    </Card>
  )
}

import type { ReactNode } from 'react'
import { locale } from '#shared/language.ts'
import { change, useData } from '#ui/api/queries.ts'
import { Card } from '#ui/components/card.tsx'
import { SelectField } from '#ui/forms/fields.tsx'
import { Form, FormActions, useForm } from '#ui/forms/form.tsx'
import { useRefusal } from '#ui/session.ts'
import { changeCurrency, getBillingOverview, listCurrencies } from '../contract.ts'
import { t } from './messages.ts'

/** Shown while there is a choice. */
export function CurrencyCard(): ReactNode {
  const { currency, can_change_currency } = useData(getBillingOverview)
  const sold = useData(listCurrencies)
  const form = useForm(changeCurrency.body, { currency })
  const refusal = useRefusal(changeCurrency)
  if (!can_change_currency || sold.length < 2) return null
  const names = new Intl.DisplayNames(locale(), { type: 'currency' })
  const options = sold.map((value) => ({ value, label: `${names.of(value) ?? value} (${value})` }))
  return (
    <Card title={t('currency')} description={t('currencyText', { currency })}>
      <Form form={form} guarded={false} onSubmit={(body) => change(changeCurrency, { body })}>
        <SelectField form={form} name="currency" label={t('payIn')} options={options} />
        <FormActions submit={t('useCurrency')} disabledReason={refusal} />
      </Form>
    </Card>
  )
}

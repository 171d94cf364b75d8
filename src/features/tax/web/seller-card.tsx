import type { ReactNode } from 'react'
import type { Written } from '#shared/api/endpoint.ts'
import { change } from '#ui/api/queries.ts'
import { Card } from '#ui/components/card.tsx'
import { toast } from '#ui/components/toasts.tsx'
import { CheckboxField, SelectField, TextAreaField, TextField } from '#ui/forms/fields.tsx'
import { Form, FormActions, useForm } from '#ui/forms/form.tsx'
import { countryOptions } from '#ui/forms/options.ts'
import { setSeller } from '../staff-contract.ts'
import { t } from './rate-messages.ts'

export function SellerCard({
  brandId: id,
  seller,
}: {
  brandId: number
  seller: Written<typeof setSeller, 'body'> | null
}): ReactNode {
  const form = useForm(setSeller.body, seller ?? { legal_name: '', country: '' })
  return (
    <Card title={t('seller')} description={t('sellerText')}>
      <Form
        form={form}
        onSubmit={(body) => change(setSeller, { params: { id }, body }).then(() => toast(t('sellerSaved')))}
      >
        <TextField form={form} name="legal_name" label={t('legalName')} />
        <SelectField form={form} name="country" label={t('country')} options={countryOptions()} />
        <TextField form={form} name="tax_id" label={t('taxId')} mono optional />
        <CheckboxField form={form} name="prices_include_tax" label={t('includesTax')} />
        <TextAreaField
          form={form}
          name="transfer_instructions"
          label={t('transfer')}
          hint={t('transferHint')}
          rows={3}
          optional
        />
        <FormActions submit={t('saveSeller')} />
      </Form>
    </Card>
  )
}

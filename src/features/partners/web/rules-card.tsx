import type { ReactNode } from 'react'
import { change, useData } from '#ui/api/queries.ts'
import { Card } from '#ui/components/card.tsx'
import { toast } from '#ui/components/toasts.tsx'
import { TextAreaField, TextField } from '#ui/forms/fields.tsx'
import { FieldRow, Form, FormActions, useForm } from '#ui/forms/form.tsx'
import { getRules, saveRules } from '../contract.ts'
import { t } from './messages.ts'

export function RulesCard(): ReactNode {
  const rules = useData(getRules)
  const brands = rules.brands.map(({ id, sites }) => ({ id, sites: sites.join('\n') }))
  const form = useForm(saveRules.body, { ...rules, brands })
  return (
    <Card title={t('rules')}>
      <Form form={form} onSubmit={(body) => change(saveRules, { body }).then(() => toast(t('saved')))}>
        <FieldRow>
          <TextField form={form} name="hold_days" label={t('holdField')} inputMode="numeric" />
          <TextField form={form} name="cookie_days" label={t('cookieField')} inputMode="numeric" />
        </FieldRow>
        <FieldRow>
          <TextField form={form} name="minimum_payout" label={t('minimumField')} inputMode="numeric" />
          <TextField form={form} name="friend_percent" label={t('friendField')} inputMode="decimal" />
        </FieldRow>
        {rules.brands.map(({ id, name }, at) => (
          <TextAreaField
            key={id}
            form={form}
            name={`brands.${at}.sites`}
            label={t('sitesField', { brand: name })}
            hint={t('sitesHint')}
            rows={2}
            optional
            mono
          />
        ))}
        <FormActions submit={t('save')} />
      </Form>
    </Card>
  )
}

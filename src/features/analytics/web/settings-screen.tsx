import type { ReactNode } from 'react'
import { change, prefetch, useData } from '#ui/api/queries.ts'
import { Card } from '#ui/components/card.tsx'
import { PageHeader } from '#ui/components/page.tsx'
import { toast } from '#ui/components/toasts.tsx'
import { CheckboxField, TextField } from '#ui/forms/fields.tsx'
import { FieldRow, Form, FormActions, useForm } from '#ui/forms/form.tsx'
import { listTracking, saveTracking, type BrandTracking } from '../contract.ts'
import { t } from './messages.ts'

function BrandCard({ id, name, tracking }: BrandTracking): ReactNode {
  const form = useForm(saveTracking.body, tracking)
  return (
    <Card title={name}>
      <Form
        form={form}
        onSubmit={(body) => change(saveTracking, { params: { id }, body }).then(() => toast(t('saved')))}
      >
        <TextField
          form={form}
          name="tag_manager_id"
          label={t('tagManager')}
          hint={t('tagManagerHint')}
          optional
          mono
        />
        <FieldRow>
          <TextField
            form={form}
            name="sales_chat_url"
            label={t('salesChat')}
            hint={t('salesChatHint')}
            inputMode="url"
            optional
            mono
          />
          <TextField form={form} name="sales_phone" label={t('salesPhone')} type="tel" optional />
        </FieldRow>
        <CheckboxField form={form} name="cookie_without_consent" label={t('cookie')} hint={t('cookieHint')} />
        <FormActions submit={t('save')} />
      </Form>
    </Card>
  )
}

export default function SettingsScreen(): ReactNode {
  return (
    <>
      <PageHeader title={t('settings')} description={t('settingsText')} />
      {useData(listTracking).map((brand) => (
        <BrandCard key={brand.id} {...brand} />
      ))}
    </>
  )
}

SettingsScreen.prefetch = () => prefetch(listTracking)

import type { ReactNode } from 'react'
import * as z from 'zod'
import { change, useData } from '#ui/api/queries.ts'
import { Card } from '#ui/components/card.tsx'
import { toast } from '#ui/components/toasts.tsx'
import { CheckboxField, SelectField, TextAreaField, TextField } from '#ui/forms/fields.tsx'
import { FieldRow, Form, FormActions, useForm } from '#ui/forms/form.tsx'
import { useRefusal } from '#ui/session.ts'
import * as api from '../contract.ts'
import { t } from './messages.ts'

const schema = api.settingsFields.omit({ exclusions: true, ignored_regions: true }).extend({
  pages: z.string().transform((text, context) => {
    const pages = api.pagesField.safeParse(text.split('\n').filter((line) => line.trim()))
    if (!pages.success) context.addIssue(pages.error.issues[0]?.message ?? '')
    return pages.data ?? z.NEVER
  }),
  threshold: z
    .string()
    .transform((text) => Number(text.replace(',', '.').replace('%', '').trim() || NaN))
    .pipe(api.thresholdField),
})

const hours = Array.from({ length: 24 }, (_, hour) => hour)

export function SettingsCard({ id }: { id: number }): ReactNode {
  const params = { id }
  const settings = useData(api.getUpdateSettings, { params })
  const form = useForm(schema, {
    ...settings,
    window_start: String(settings.window_start),
    window_hours: String(settings.window_hours),
    pages: settings.pages.join('\n'),
    threshold: String(settings.threshold),
  })
  return (
    <Card title={t('settings')}>
      <Form
        form={form}
        onSubmit={(body) => change(api.changeUpdateSettings, { params, body }).then(() => toast(t('saved')))}
      >
        <SelectField
          form={form}
          name="core"
          label={t('core')}
          options={api.coreChoices.map((value) => ({ value, label: t(`core.${value}`) }))}
        />
        <CheckboxField form={form} name="plugins" label={t('plugins')} />
        <CheckboxField form={form} name="themes" label={t('themes')} />
        <FieldRow>
          <SelectField
            form={form}
            name="window_start"
            label={t('windowStart')}
            options={hours.map((hour) => ({
              value: String(hour),
              label: t('hour', { hour: String(hour).padStart(2, '0') }),
            }))}
          />
          <SelectField
            form={form}
            name="window_hours"
            label={t('windowHours')}
            options={hours.map((hour) => ({
              value: String(hour + 1),
              label: t('hours', { count: hour + 1 }),
            }))}
          />
        </FieldRow>
        <TextAreaField
          form={form}
          name="pages"
          label={t('pages')}
          hint={t('pagesHint', { most: api.mostPages })}
          rows={3}
          mono
        />
        <TextField
          form={form}
          name="threshold"
          label={t('threshold')}
          hint={t('thresholdHint')}
          inputMode="decimal"
        />
        <FormActions
          submit={t('save')}
          variant="secondary"
          disabledReason={useRefusal(api.changeUpdateSettings)}
        />
      </Form>
    </Card>
  )
}

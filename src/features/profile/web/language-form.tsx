import type { ReactNode } from 'react'
import * as z from 'zod'
import type { User } from '#features/accounts/contract.ts'
import { isLanguage, languages } from '#shared/language.ts'
import { call } from '#ui/api/call.ts'
import { SelectField } from '#ui/forms/fields.tsx'
import { FieldRow, Form, FormActions, useForm } from '#ui/forms/form.tsx'
import { keepLanguage } from '#ui/language.ts'
import { editUser } from '../contract.ts'
import { t } from './messages.ts'

const schema = z.object({ language: z.string(), time_zone: z.string() })

export function LanguageForm({ user }: { user: User }): ReactNode {
  const form = useForm(schema, { language: user.language ?? '', time_zone: user.time_zone ?? '' })
  const zones = new Set(['UTC', user.time_zone ?? 'UTC', ...Intl.supportedValuesOf('timeZone')].sort())
  const save = async (typed: z.infer<typeof schema>): Promise<void> => {
    const language = isLanguage(typed.language) ? typed.language : null
    await call(editUser, { params: { id: user.id }, body: { language, time_zone: typed.time_zone || null } })
    keepLanguage(language)
    location.reload()
  }
  return (
    <Form form={form} onSubmit={save} guarded={false}>
      <FieldRow>
        <SelectField
          form={form}
          name="language"
          label={t('language')}
          options={[
            { value: '', label: t('asBrowser') },
            ...Object.entries(languages).map(([value, { name }]) => ({ value, label: name })),
          ]}
          optional
        />
        <SelectField
          form={form}
          name="time_zone"
          label={t('timeZone')}
          options={[
            { value: '', label: t('asBrowser') },
            ...[...zones].map((value) => ({ value, label: value.replaceAll('_', ' ') })),
          ]}
          optional
        />
      </FieldRow>
      <FormActions submit={t('apply')} />
    </Form>
  )
}

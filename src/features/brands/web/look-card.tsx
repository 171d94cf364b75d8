import type { ReactNode } from 'react'
import { useController, useWatch } from 'react-hook-form'
import type * as z from 'zod'
import { Button } from '#ui/components/button.tsx'
import { Card } from '#ui/components/card.tsx'
import { FileButton } from '#ui/components/file-button.tsx'
import { TextField } from '#ui/forms/fields.tsx'
import { FieldRow, type FormOf } from '#ui/forms/form.tsx'
import type { replaceBrand, BrandFields } from '../staff-contract.ts'
import { BrandMark } from './brand-mark.tsx'
import { t } from './messages.ts'

export type BrandForm = FormOf<z.input<typeof replaceBrand.body>, BrandFields>

function readAsUrl(file: File): Promise<FileReader['result']> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader()
    reader.onload = () => resolve(reader.result)
    reader.onerror = () => reject(new Error(t('logoHint')))
    reader.readAsDataURL(file)
  })
}

function ColorField({
  form,
  name,
  label,
}: {
  form: BrandForm
  name: 'accent' | 'accent_dark'
  label: string
}): ReactNode {
  const { field } = useController({ control: form.control, name })
  return (
    <div className="grid grid-cols-[auto_minmax(0,1fr)] gap-2">
      <input
        type="color"
        aria-label={t('pick', { label })}
        value={/^#[\da-f]{6}$/i.test(field.value) ? field.value : '#000000'}
        onChange={field.onChange}
        className="mt-6.5 size-9 cursor-pointer rounded-lg border p-0.5"
      />
      <TextField form={form} name={name} label={label} mono />
    </div>
  )
}

export function LookCard({ form }: { form: BrandForm }): ReactNode {
  const [name, accent] = useWatch({ control: form.control, name: ['name', 'accent'] })
  const { field, fieldState } = useController({ control: form.control, name: 'logo_url' })
  const logo = typeof field.value === 'string' && !fieldState.error ? field.value : null
  return (
    <Card title={t('look')}>
      <FieldRow>
        <TextField form={form} name="name" label={t('name')} />
        <TextField form={form} name="tagline" label={t('tagline')} optional />
      </FieldRow>
      <div className="flex flex-wrap items-center gap-3">
        <BrandMark name={name} accent={accent} logo_url={logo} />
        <FileButton single onFile={(file) => readAsUrl(file).then(field.onChange)}>
          {t('chooseLogo')}
        </FileButton>
        {Boolean(field.value) && <Button onClick={() => field.onChange(null)}>{t('removeLogo')}</Button>}
        <p aria-live="polite" className={`text-xs ${fieldState.error ? 'text-danger' : 'text-muted'}`}>
          {fieldState.error?.message ?? t('logoHint')}
        </p>
      </div>
      <FieldRow>
        <ColorField form={form} name="accent" label={t('accent')} />
        <ColorField form={form} name="accent_dark" label={t('accentDark')} />
      </FieldRow>
    </Card>
  )
}

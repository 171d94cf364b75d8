import type { ReactNode } from 'react'
import { useWatch } from 'react-hook-form'
import { listBrands } from '#features/brands/web/index.ts'
import { change, prefetch, useData } from '#ui/api/queries.ts'
import { Card } from '#ui/components/card.tsx'
import { Columns, PageHeader } from '#ui/components/page.tsx'
import { CheckboxField, SelectField, TextField } from '#ui/forms/fields.tsx'
import { FieldRow, Form, FormActions, useForm } from '#ui/forms/form.tsx'
import { useGo } from '#ui/screens/navigation.ts'
import { getWaiting, importWhmcs, whmcsInput } from '../../whmcs-calls.ts'
import { CutOverCard } from './cut-over-card.tsx'
import { t } from './messages.ts'

const steps = ['try', 'import', 'stop', 'cut'] as const
/** Keeps the browser from filling in the administrator's own login. */
const secret = { type: 'password', autoComplete: 'new-password', optional: true } as const

function SourceForm(): ReactNode {
  const go = useGo()
  const brands = useData(listBrands)
  const form = useForm(whmcsInput, {
    ...{ host: '', port: 3306, database: '', user: '', password: '', tls: false, encryption_hash: '' },
    brand_id: brands.find(({ is_default }) => is_default)?.id,
    dry_run: true,
  })
  const isDryRun = useWatch({ control: form.control, name: 'dry_run' })
  return (
    <Form
      form={form}
      onSubmit={(body) => change(importWhmcs, { body }).then(({ id }) => go(`/staff/imports/${id}`))}
    >
      <FieldRow>
        <TextField form={form} name="host" label={t('host')} mono />
        <TextField form={form} name="port" label={t('port')} inputMode="numeric" mono />
      </FieldRow>
      <FieldRow>
        <TextField form={form} name="database" label={t('database')} mono />
        <TextField form={form} name="user" label={t('user')} autoComplete="off" mono />
      </FieldRow>
      <TextField form={form} name="password" label={t('password')} hint={t('passwordHint')} {...secret} />
      <CheckboxField form={form} name="tls" label={t('tls')} />
      <TextField form={form} name="encryption_hash" label={t('hash')} hint={t('hashHint')} {...secret} />
      {brands.length > 1 && (
        <SelectField
          form={form}
          name="brand_id"
          label={t('brand')}
          options={brands.map(({ id, name }) => ({ value: String(id), label: name }))}
        />
      )}
      <CheckboxField form={form} name="dry_run" label={t('dryRun')} hint={t('dryRunHint')} />
      <FormActions submit={t(isDryRun ? 'startDryRun' : 'start')} />
    </Form>
  )
}

export default function WhmcsScreen(): ReactNode {
  return (
    <>
      <PageHeader title={t('title')} description={t('text')} />
      <Columns
        aside={
          <>
            <CutOverCard />
            <Card title={t('steps')}>
              <ol className="flex list-decimal flex-col gap-2 pl-5 text-sm">
                {steps.map((step) => (
                  <li key={step}>{t(`step.${step}`)}</li>
                ))}
              </ol>
            </Card>
          </>
        }
      >
        <Card title={t('source')} description={t('sourceText')}>
          <SourceForm />
        </Card>
      </Columns>
    </>
  )
}

WhmcsScreen.prefetch = () => Promise.all([prefetch(getWaiting), prefetch(listBrands)])

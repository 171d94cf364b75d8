import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { useState, type ReactNode } from 'react'
import { useWatch } from 'react-hook-form'
import { getBrand } from '#features/brands/web/index.ts'
import { notFound } from '#shared/api/errors.ts'
import { languages } from '#shared/language.ts'
import { change, prefetch, queryFor, useData } from '#ui/api/queries.ts'
import { Button } from '#ui/components/button.tsx'
import { Card } from '#ui/components/card.tsx'
import { Confirm } from '#ui/components/confirm.tsx'
import { PageHeader } from '#ui/components/page.tsx'
import { toast } from '#ui/components/toasts.tsx'
import { TextAreaField, TextField } from '#ui/forms/fields.tsx'
import { Form, FormActions, useForm } from '#ui/forms/form.tsx'
import type { Place, Visit } from '#ui/screens/screen.ts'
import { useDebounced } from '#ui/use-debounced.ts'
import {
  listMailTemplates,
  previewMailTemplate,
  resetMailTemplate,
  saveMailTemplate,
  type MailTemplate,
} from '../contract.ts'
import { wordingFor } from '../placeholders.ts'
import { t } from './messages.ts'
import { wantedIn, type Wanted } from './wanted-language.ts'

const hintFor = (names: string[]): string =>
  t('placeholders', { names: names.map((name) => `{{${name}}}`).join(', ') })

function Editor({ id, query, template }: { id: number; query: Wanted; template: MailTemplate }): ReactNode {
  const params = { id, name: template.name }
  const schema = wordingFor(template)
  const form = useForm(schema, { subject: template.subject, text: template.text })
  const [subject, text] = useWatch({ control: form.control, name: ['subject', 'text'] })
  const draft = { subject: useDebounced(subject, 300), text: useDebounced(text, 300) }
  const { data: preview } = useQuery({
    ...queryFor(previewMailTemplate, { params, query, body: draft }),
    enabled: schema.safeParse(draft).success,
    placeholderData: keepPreviousData,
  })
  return (
    <div className="grid grid-cols-1 items-start gap-6 @3xl:grid-cols-2">
      <Card>
        <Form
          form={form}
          onSubmit={(body) => change(saveMailTemplate, { params, query, body }).then(() => toast(t('saved')))}
        >
          {template.has_subject && (
            <TextField
              form={form}
              name="subject"
              label={t('subject')}
              hint={hintFor(template.subject_placeholders)}
            />
          )}
          <TextAreaField
            form={form}
            name="text"
            label={t('text')}
            hint={hintFor(template.text_placeholders)}
            rows={12}
          />
          <FormActions submit={t('save')} />
        </Form>
      </Card>
      <Card title={t('preview')} description={t('previewText')}>
        {preview?.subject && <p className="border-b pb-3 font-semibold wrap-anywhere">{preview.subject}</p>}
        <p className="wrap-anywhere whitespace-pre-wrap">{preview?.text}</p>
      </Card>
    </div>
  )
}

export default function TemplateScreen({ id, params: { name = '' }, search }: Place): ReactNode {
  const query = wantedIn(search)
  const brand = useData(getBrand, { params: { id } })
  const template = useData(listMailTemplates, { params: { id }, query }).find((one) => one.name === name)
  const [isAsking, setAsking] = useState(false)
  if (!template) throw notFound('template')
  const reset = template.is_changed && <Button onClick={() => setAsking(true)}>{t('reset')}</Button>
  return (
    <>
      <PageHeader
        title={template.title}
        description={`${brand.name} · ${languages[query.language].name}`}
        actions={reset}
      />
      <Editor
        key={[id, name, query.language, template.is_changed].join()}
        id={id}
        query={query}
        template={template}
      />
      {isAsking && (
        <Confirm
          title={t('resetTitle')}
          description={t('resetText')}
          confirmLabel={t('reset')}
          onConfirm={() => change(resetMailTemplate, { params: { id, name }, query })}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  )
}

TemplateScreen.prefetch = ({ id, search }: Visit) =>
  Promise.all([
    prefetch(getBrand, { params: { id } }),
    prefetch(listMailTemplates, { params: { id }, query: wantedIn(search) }),
  ])

import type { ReactNode } from 'react'
import { useWatch } from 'react-hook-form'
import * as z from 'zod'
import { newPasswordField } from '#shared/fields.ts'
import { change } from '#ui/api/queries.ts'
import { CheckboxField, TextAreaField, TextField } from '#ui/forms/fields.tsx'
import { Form, FormActions, useForm } from '#ui/forms/form.tsx'
import { addressText, usernameField } from '../addresses.ts'
import * as api from '../contract.ts'
import type { FormProps } from './address-card.tsx'
import { t } from './messages.ts'

const nameProps = (domain: string): { name: 'username'; label: string; hint: string; mono: true } => ({
  name: 'username',
  label: t('address'),
  hint: t('addressHint', { domain }),
  mono: true,
})

export function BoxForm({ id, domain, row, onClose }: FormProps<api.Box>): ReactNode {
  const schema = z
    .object({
      username: usernameField,
      password: z
        .string()
        .transform((typed) => (row && !typed ? undefined : typed))
        .pipe(newPasswordField.optional()),
      storage: z.string().trim(),
      unlimited: z.boolean(),
    })
    .superRefine(({ storage, unlimited }, context) => {
      const message = api.storageField.safeParse(storage).error?.issues[0]?.message
      if (message && !unlimited) context.addIssue({ code: 'custom', path: ['storage'], message })
    })
  const form = useForm(schema, {
    username: row?.username ?? '',
    password: '',
    storage: String(row?.quota_bytes ? row.quota_bytes / 2 ** 20 : 1024),
    unlimited: row?.quota_bytes === null,
  })
  const unlimited = useWatch({ control: form.control, name: 'unlimited' })
  const submit = (body: z.output<typeof schema>): Promise<void> =>
    (row
      ? change(api.editBox, { params: { id }, body })
      : change(api.addBox, { params: { id }, body: { ...body, password: body.password ?? '' } })
    ).then(onClose)
  return (
    <Form form={form} onSubmit={submit}>
      {!row && <TextField form={form} {...nameProps(domain)} autoComplete="off" />}
      <TextField
        form={form}
        name="password"
        type="password"
        autoComplete="new-password"
        label={t(row ? 'newPassword' : 'password')}
        hint={t(row ? 'newPasswordHint' : 'passwordHint')}
        optional={row !== undefined}
      />
      <CheckboxField form={form} name="unlimited" label={t('unlimited')} />
      {!unlimited && <TextField form={form} name="storage" label={t('storage')} inputMode="numeric" />}
      <FormActions submit={t('save')} onCancel={onClose} />
    </Form>
  )
}

const aliasSchema = z.object({ username: usernameField, members: api.membersText })

export function AliasForm({ id, domain, row, onClose }: FormProps<api.Alias>): ReactNode {
  const form = useForm(aliasSchema, { username: row?.username ?? '', members: row?.members.join('\n') ?? '' })
  const endpoint = row ? api.editAlias : api.addAlias
  return (
    <Form form={form} onSubmit={(body) => change(endpoint, { params: { id }, body }).then(onClose)}>
      {!row && <TextField form={form} {...nameProps(domain)} />}
      <TextAreaField form={form} name="members" label={t('members')} hint={t('listHint')} mono />
      <FormActions submit={t('save')} onCancel={onClose} />
    </Form>
  )
}

const responderSchema = api.responderFields.extend({ copyto: addressText })

export function ResponderForm({ id, domain, row, onClose }: FormProps<api.Responder>): ReactNode {
  const form = useForm(responderSchema, {
    username: row?.username ?? '',
    subject: row?.subject ?? '',
    response: row?.response ?? '',
    copyto: row?.copyto.join('\n') ?? '',
  })
  const endpoint = row ? api.editResponder : api.addResponder
  return (
    <Form form={form} onSubmit={(body) => change(endpoint, { params: { id }, body }).then(onClose)}>
      {!row && <TextField form={form} {...nameProps(domain)} />}
      <TextField form={form} name="subject" label={t('subject')} hint={t('subjectHint')} optional />
      <TextAreaField form={form} name="response" label={t('response')} rows={5} />
      <TextAreaField
        form={form}
        name="copyto"
        label={t('copyto')}
        hint={t('copiesHint')}
        rows={2}
        mono
        optional
      />
      <FormActions submit={t('save')} onCancel={onClose} />
    </Form>
  )
}

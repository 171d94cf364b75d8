import type { ReactNode } from 'react'
import { useWatch } from 'react-hook-form'
import { getSite } from '#features/sites/contract.ts'
import { change, useData } from '#ui/api/queries.ts'
import { Alert } from '#ui/components/alert.tsx'
import { Choices } from '#ui/components/choices.tsx'
import { Dialog } from '#ui/components/dialog.tsx'
import { CheckboxField, TextField } from '#ui/forms/fields.tsx'
import { Form, FormActions, useForm } from '#ui/forms/form.tsx'
import { addPointer, setPrimaryDomain, setVanityDomain, type SiteDomain } from '../contract.ts'
import { t } from './messages.ts'

interface Props {
  id: number
  onClose: () => void
}

const roles = ['alias', 'redirect', 'primary'] as const

export function AddDomainDialog({ id, onClose }: Props): ReactNode {
  const form = useForm(addPointer.body, { domain: '', type: 'alias', with_www: true })
  const type = useWatch({ control: form.control, name: 'type' })
  return (
    <Dialog title={t('add')} onClose={onClose}>
      <Form form={form} onSubmit={(body) => change(addPointer, { params: { id }, body }).then(onClose)}>
        <TextField
          form={form}
          name="domain"
          label={t('domain')}
          hint={t('domainHint')}
          mono
          autoComplete="off"
        />
        <CheckboxField form={form} name="with_www" label={t('withWww')} />
        <Choices
          legend={t('role')}
          choices={roles.map((value) => ({ value, title: t(value), detail: t(`${value}Text`) }))}
          value={type ?? null}
          onChange={(value) => form.setValue('type', value)}
        />
        <FormActions submit={t('addSubmit')} onCancel={onClose} />
      </Form>
    </Dialog>
  )
}

export function PrimaryDialog({
  id,
  domain,
  isAstray,
  onClose,
}: Props & { domain: SiteDomain; isAstray: boolean }): ReactNode {
  const form = useForm(setPrimaryDomain.body, { domain: domain.domain, rewrite: true })
  return (
    <Dialog
      title={t('makePrimaryTitle', { domain: domain.identity })}
      description={t('makePrimaryText')}
      onClose={onClose}
    >
      <Form
        form={form}
        guarded={false}
        onSubmit={(body) => change(setPrimaryDomain, { params: { id }, body }).then(onClose)}
      >
        {isAstray && <Alert tone="warning">{t('notLiveWarning')}</Alert>}
        <CheckboxField form={form} name="rewrite" label={t('rewrite')} />
        <FormActions submit={t('makePrimary')} onCancel={onClose} />
      </Form>
    </Dialog>
  )
}

export function VanityDialog({ id, onClose }: Props): ReactNode {
  const { temp_domain, vanity_domain } = useData(getSite, { params: { id } })
  const form = useForm(setVanityDomain.body, { name: vanity_domain?.split('.')[0] ?? '' })
  const name = useWatch({ control: form.control, name: 'name' }).trim().toLowerCase() || '…'
  const domain = name + temp_domain.slice(temp_domain.indexOf('.'))
  return (
    <Dialog title={t('chooseVanity')} description={t('vanityText')} onClose={onClose}>
      <Form form={form} onSubmit={(body) => change(setVanityDomain, { params: { id }, body }).then(onClose)}>
        <TextField
          form={form}
          name="name"
          label={t('vanityName')}
          hint={t('vanityHint', { domain })}
          mono
          autoComplete="off"
        />
        <FormActions submit={t('save')} onCancel={onClose} />
      </Form>
    </Dialog>
  )
}

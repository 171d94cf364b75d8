import type { ReactNode } from 'react'
import { useWatch } from 'react-hook-form'
import { change, useData } from '#ui/api/queries.ts'
import { Copyable } from '#ui/components/copy.tsx'
import { DialogForm } from '#ui/forms/dialog-form.tsx'
import { CheckboxField, SelectField, TextField } from '#ui/forms/fields.tsx'
import { FieldRow, useForm } from '#ui/forms/form.tsx'
import { connectMail, connectPaypal, connectStripe, getChecklist } from '../contract.ts'
import { t } from './messages.ts'

interface Closable {
  onClose: () => void
}

const plain = { mono: true, autoComplete: 'off' } as const
const secret = { mono: true, type: 'password', autoComplete: 'new-password' } as const

function Webhook({ gateway }: { gateway: 'stripe' | 'paypal' }): ReactNode {
  return (
    <div className="rounded-lg bg-subtle px-3 py-2 text-sm">
      <p className="text-muted">{t(`events.${gateway}`)}</p>
      <Copyable
        label={t('webhook')}
        value={`${useData(getChecklist).public_url}/api/v1/webhook/${gateway}`}
      />
    </div>
  )
}

export function MailDialog({ onClose }: Closable): ReactNode {
  const form = useForm(connectMail.body, {
    host: '',
    port: 587,
    security: 'starttls',
    username: '',
    password: '',
    skip_test: false,
  })
  return (
    <DialogForm
      {...{ form, onClose }}
      title={t('connectTo', { name: t('kind.mail') })}
      description={t('sealed')}
      submit={t(useWatch({ control: form.control, name: 'skip_test' }) ? 'saveUntested' : 'save')}
      onSubmit={(body) => change(connectMail, { body })}
    >
      <TextField form={form} name="host" label={t('host')} placeholder="smtp.example.com" {...plain} />
      <SelectField
        form={form}
        name="security"
        label={t('security')}
        options={(['starttls', 'tls'] as const).map((value) => ({ value, label: t(value) }))}
      />
      <TextField form={form} name="port" label={t('port')} inputMode="numeric" />
      <FieldRow>
        <TextField form={form} name="username" label={t('username')} optional {...plain} />
        <TextField form={form} name="password" label={t('password')} optional {...secret} />
      </FieldRow>
      <CheckboxField form={form} name="skip_test" label={t('skipTest')} />
    </DialogForm>
  )
}

export function StripeDialog({ onClose }: Closable): ReactNode {
  const form = useForm(connectStripe.body, {
    secret_key: '',
    publishable_key: '',
    webhook_secret: '',
    skip_test: false,
  })
  return (
    <DialogForm
      {...{ form, onClose }}
      title={t('connectTo', { name: t('kind.stripe') })}
      description={`${t('sealed')} ${t('sameAccount')}`}
      submit={t(useWatch({ control: form.control, name: 'skip_test' }) ? 'saveUntested' : 'save')}
      onSubmit={(body) => change(connectStripe, { body })}
    >
      <TextField form={form} name="publishable_key" label={t('publishableKey')} {...plain} />
      <TextField form={form} name="secret_key" label={t('secretKey')} {...secret} />
      <Webhook gateway="stripe" />
      <TextField form={form} name="webhook_secret" label={t('webhookSecret')} {...secret} />
      <CheckboxField form={form} name="skip_test" label={t('skipTest')} />
    </DialogForm>
  )
}

export function PaypalDialog({ onClose }: Closable): ReactNode {
  const form = useForm(connectPaypal.body, {
    client_id: '',
    secret: '',
    webhook_id: '',
    environment: 'live',
    skip_test: false,
  })
  return (
    <DialogForm
      {...{ form, onClose }}
      title={t('connectTo', { name: t('kind.paypal') })}
      description={`${t('sealed')} ${t('sameAccount')}`}
      submit={t(useWatch({ control: form.control, name: 'skip_test' }) ? 'saveUntested' : 'save')}
      onSubmit={(body) => change(connectPaypal, { body })}
    >
      <SelectField
        form={form}
        name="environment"
        label={t('environment')}
        options={(['live', 'sandbox'] as const).map((value) => ({ value, label: t(value) }))}
      />
      <TextField form={form} name="client_id" label={t('clientId')} {...plain} />
      <TextField form={form} name="secret" label={t('secret')} {...secret} />
      <Webhook gateway="paypal" />
      <TextField form={form} name="webhook_id" label={t('webhookId')} {...plain} />
      <CheckboxField form={form} name="skip_test" label={t('skipTest')} />
    </DialogForm>
  )
}

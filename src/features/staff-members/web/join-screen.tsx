import type { ReactNode } from 'react'
import { useLinkCode } from '#features/accounts/web/index.ts'
import { call } from '#ui/api/call.ts'
import { Card } from '#ui/components/card.tsx'
import { FocusedPage } from '#ui/components/page.tsx'
import { TextField } from '#ui/forms/fields.tsx'
import { Form, FormActions, useForm } from '#ui/forms/form.tsx'
import { reopenAt } from '#ui/session.ts'
import { joinStaff } from '../contract.ts'
import { t } from './messages.ts'

function JoinForm({ code }: { code: string }): ReactNode {
  const form = useForm(joinStaff.body, { code, first_name: '', last_name: '', password: '' })
  return (
    <Card>
      <Form
        form={form}
        guarded={false}
        onSubmit={(body) => call(joinStaff, { body }, { anonymous: true }).then(() => reopenAt('/staff'))}
      >
        <TextField form={form} name="first_name" label={t('firstName')} autoComplete="given-name" />
        <TextField form={form} name="last_name" label={t('lastName')} autoComplete="family-name" />
        <TextField
          form={form}
          name="password"
          label={t('password')}
          hint={t('passwordHint')}
          type="password"
          autoComplete="new-password"
        />
        <FormActions submit={t('continue')} wide />
      </Form>
    </Card>
  )
}

export default function JoinScreen(): ReactNode {
  const code = useLinkCode()
  return (
    <FocusedPage title={t('join')} description={t(code ? 'joinText' : 'incomplete')}>
      {code && <JoinForm key={code} code={code} />}
    </FocusedPage>
  )
}

import type { ReactNode } from 'react'
import type * as z from 'zod'
import { useLinkCode } from '#features/accounts/web/index.ts'
import { call } from '#ui/api/call.ts'
import { prefetch, useData } from '#ui/api/queries.ts'
import { ButtonLink } from '#ui/components/button.tsx'
import { Card } from '#ui/components/card.tsx'
import { FocusedPage } from '#ui/components/page.tsx'
import { TextField } from '#ui/forms/fields.tsx'
import { FieldRow, Form, FormActions, useForm } from '#ui/forms/form.tsx'
import { twoFactorPath } from '#ui/screens/navigation.ts'
import { reopenAt } from '#ui/session.ts'
import { claimPortal, isUnclaimed } from '../contract.ts'
import { t } from './messages.ts'

function ClaimForm({ code }: { code: string }): ReactNode {
  const form = useForm(claimPortal.body, { code, first_name: '', last_name: '', email: '', password: '' })
  const claim = async (body: z.output<typeof claimPortal.body>): Promise<void> => {
    await call(claimPortal, { body }, { anonymous: true })
    reopenAt(twoFactorPath)
  }
  return (
    <Card>
      <Form form={form} guarded={false} onSubmit={claim}>
        <FieldRow>
          <TextField form={form} name="first_name" label={t('firstName')} autoComplete="given-name" />
          <TextField form={form} name="last_name" label={t('lastName')} autoComplete="family-name" />
        </FieldRow>
        <TextField form={form} name="email" label={t('email')} inputMode="email" autoComplete="username" />
        <TextField
          form={form}
          name="password"
          type="password"
          label={t('password')}
          hint={t('passwordHint')}
          autoComplete="new-password"
        />
        <FormActions submit={t('claim')} wide />
      </Form>
    </Card>
  )
}

export default function FirstRunScreen(): ReactNode {
  const code = useLinkCode()
  if (!useData(isUnclaimed).unclaimed) {
    return (
      <FocusedPage title={t('claimed')} description={t('claimedText')}>
        <ButtonLink to="/login" variant="primary" size="large">
          {t('signIn')}
        </ButtonLink>
      </FocusedPage>
    )
  }
  return (
    <FocusedPage title={t('welcome')} description={t(code ? 'welcomeText' : 'needsLink')}>
      {code && <ClaimForm key={code} code={code} />}
    </FocusedPage>
  )
}

FirstRunScreen.prefetch = () => prefetch(isUnclaimed)

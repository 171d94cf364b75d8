import { useQuery } from '@tanstack/react-query'
import { useState, type ReactNode } from 'react'
import { ApiError } from '#shared/api/errors.ts'
import { call } from '#ui/api/call.ts'
import { queryFor, queryClient } from '#ui/api/queries.ts'
import { queryKeys } from '#ui/api/query-keys.ts'
import { ButtonLink } from '#ui/components/button.tsx'
import { FocusedPage } from '#ui/components/page.tsx'
import { Loading } from '#ui/components/spinner.tsx'
import { TextField } from '#ui/forms/fields.tsx'
import { Form, FormActions, useForm } from '#ui/forms/form.tsx'
import { useSession } from '#ui/session.ts'
import { verifyEmail } from '../contract.ts'
import { linkProblem, useLinkCode } from './mailed-link.ts'
import { t } from './messages.ts'
import { VerifyNotice } from './verify-notice.tsx'

async function verify(body: { code: string; password?: string }): Promise<{ email: string }> {
  const verified = await call(verifyEmail, { body })
  await queryClient.invalidateQueries({ refetchType: 'none' })
  await queryClient.refetchQueries({ queryKey: queryKeys.session })
  return verified
}

const passwordSchema = verifyEmail.body.pick({ password: true }).required()

function PasswordStep({ onSubmit }: { onSubmit: (password: string) => Promise<void> }): ReactNode {
  const form = useForm(passwordSchema, { password: '' })
  return (
    <FocusedPage title={t('verify.password')} description={t('verify.passwordText')}>
      <Form form={form} guarded={false} onSubmit={({ password }) => onSubmit(password)}>
        <TextField
          form={form}
          name="password"
          label={t('verify.passwordLabel')}
          type="password"
          autoComplete="current-password"
        />
        <FormActions submit={t('verify.submit')} />
      </Form>
    </FocusedPage>
  )
}

export default function VerifyEmailScreen(): ReactNode {
  const session = useSession()
  const code = useLinkCode()
  const [confirmed, setConfirmed] = useState<{ email: string }>()
  // A static query runs once, however often this renders or the cache is refreshed.
  const { data = confirmed, error } = useQuery({
    queryKey: queryFor(verifyEmail, { body: { code } }).queryKey,
    queryFn: () => verify({ code }),
    staleTime: 'static',
    enabled: code !== '',
  })
  const onward = (label: string): ReactNode => (
    <ButtonLink to={session ? '/' : '/login'} variant="primary" size="large">
      {label}
    </ButtonLink>
  )

  if (data) {
    return (
      <FocusedPage title={t('verify.done')} description={t('verify.doneText', { email: data.email })}>
        {onward(t('verify.continue'))}
      </FocusedPage>
    )
  }
  if (error instanceof ApiError && error.fields?.password)
    return <PasswordStep onSubmit={(password) => verify({ code, password }).then(setConfirmed)} />
  if (error || !code) {
    return (
      <FocusedPage title={t('verify.failed')} description={linkProblem(error)}>
        <VerifyNotice />
        {onward(t(session ? 'verify.continue' : 'verify.signIn'))}
      </FocusedPage>
    )
  }
  return (
    <FocusedPage title={t('verify.working')}>
      <Loading />
    </FocusedPage>
  )
}

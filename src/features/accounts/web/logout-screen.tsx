import { useEffect, type ReactNode } from 'react'
import { call } from '#ui/api/call.ts'
import { token } from '#ui/api/connection.ts'
import { FocusedPage } from '#ui/components/page.tsx'
import { Loading } from '#ui/components/spinner.tsx'
import { forgetDrafts } from '#ui/forms/draft.ts'
import { endSession } from '#ui/session.ts'
import { logout } from '../contract.ts'
import { t } from './messages.ts'

async function signOut(): Promise<void> {
  // This device forgets the token even if the server cannot be told.
  if (token.read() !== null) await call(logout, {}, { timeoutSeconds: 5 }).catch(() => {})
  forgetDrafts()
  endSession('/login')
}

export default function LogoutScreen(): ReactNode {
  useEffect(() => void signOut(), [])
  return (
    <FocusedPage title={t('logout.title')}>
      <Loading />
    </FocusedPage>
  )
}

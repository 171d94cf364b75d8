import { useQuery } from '@tanstack/react-query'
import { useRouterState } from '@tanstack/react-router'
import { Activity, Suspense, type ReactNode } from 'react'
import { maintenance } from '../api/connection.ts'
import { useLiveEvents } from '../api/live.ts'
import { Toasts } from '../components/toasts.tsx'
import { t } from '../messages.ts'
import { usePortal, useScreen } from '../screens/portal.ts'
import { SessionContext } from '../session.ts'
import { useStore } from '../store.ts'
import { Confirmation } from './confirmation.tsx'
import { Main, mainId } from './main.tsx'
import { MaintenancePage } from './maintenance-page.tsx'
import { PortalLayout } from './portal-layout.tsx'
import { StorefrontLayout } from './storefront-layout.tsx'

function SkipLink(): ReactNode {
  return (
    <a
      href={`#${mainId}`}
      className="fixed top-2 left-2 z-50 rounded-lg bg-accent px-3 py-2 font-medium text-on-accent not-focus:sr-only print:hidden"
      onClick={(event) => {
        event.preventDefault()
        document.getElementById(mainId)?.focus()
      }}
    >
      {t('shell.skip')}
    </a>
  )
}

function NavigationProgress(): ReactNode {
  const isLoading = useRouterState({ select: (state) => state.isLoading })
  return isLoading && <div className="fixed top-0 left-0 z-50 h-0.5 animate-progress bg-accent" />
}

export function Shell(): ReactNode {
  const portal = usePortal()
  const { data } = useQuery(portal.session)
  const session = data ?? null
  const screen = useScreen()
  const closedBecause = useStore(maintenance)
  const isClosed = closedBecause !== null && !screen?.duringMaintenance
  useLiveEvents(isClosed || screen?.name === 'logout' ? null : (session?.viewer.clientId ?? null))
  const Layout = session && screen?.layout !== 'storefront' ? PortalLayout : StorefrontLayout
  return (
    <SessionContext value={session}>
      {isClosed && <MaintenancePage message={closedBecause} />}
      {/* Hidden and not removed, so that a half-filled form is still there afterwards. */}
      <Activity mode={isClosed ? 'hidden' : 'visible'}>
        <SkipLink />
        <portal.Tracker />
        <NavigationProgress />
        <Layout>
          <Suspense>{session?.viewer.isImpersonating && <portal.ImpersonationBanner />}</Suspense>
          <Main sessionKnown={data !== undefined} />
        </Layout>
        <Confirmation />
        <Toasts />
      </Activity>
    </SessionContext>
  )
}

import { QueryClientProvider } from '@tanstack/react-query'
import { RouterProvider } from '@tanstack/react-router'
import { StrictMode } from 'react'
import { createRoot } from 'react-dom/client'
import { ConfirmIdentity } from '#features/accounts/web/index.ts'
import { Tracker } from '#features/analytics/web/index.ts'
import { companySettings } from '#features/brands/web/index.ts'
import { listApps } from '#features/catalog/contract.ts'
import { ImpersonationBanner, searchCustomers } from '#features/customers/web/index.ts'
import { search } from '#features/search/contract.ts'
import { ApiError } from '#shared/api/errors.ts'
import { call, getTotal } from '#ui/api/call.ts'
import { expiries } from '#ui/api/connection.ts'
import { queryClient } from '#ui/api/queries.ts'
import { queryKeys } from '#ui/api/query-keys.ts'
import { PortalContext, type Portal } from '#ui/screens/portal.ts'
import { followOtherTabs } from '#ui/session.ts'
import { applyBrand } from '#ui/shell/brand.tsx'
import { webFeatures } from './features.ts'
import { createPortalRouter } from './router.tsx'
import { fetchSession } from './session.ts'

const brand = companySettings()
const portal: Portal = {
  brand,
  screens: webFeatures
    .flatMap((feature) => feature.screens)
    .filter((screen) => screen.access.kind !== 'sandbox' || brand.demo !== null),
  frames: webFeatures.flatMap((feature) => feature.frames ?? []),
  commands: webFeatures.flatMap((feature) => feature.commands ?? []),
  session: { queryKey: queryKeys.session, queryFn: fetchSession },
  search: (q) => call(search, { query: { q } }),
  searchCustomers,
  ImpersonationBanner,
  ConfirmIdentity,
  Tracker,
  probe: () => getTotal(listApps),
}

// The answer travels while the router is built.
void queryClient.prefetchQuery(portal.session)
applyBrand(brand)
followOtherTabs()
expiries.subscribe(() => queryClient.setQueryData(queryKeys.session, null))

const container = document.getElementById('root')
if (!container) throw new Error('The page has no #root')

createRoot(container, {
  // A refused call is shown on the page. Only faults belong in the console.
  onCaughtError: (error) => (error instanceof ApiError ? undefined : reportError(error)),
}).render(
  <StrictMode>
    <QueryClientProvider client={queryClient}>
      <PortalContext value={portal}>
        <RouterProvider router={createPortalRouter(portal)} />
      </PortalContext>
    </QueryClientProvider>
  </StrictMode>,
)

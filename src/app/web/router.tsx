import { createRootRoute, createRoute, createRouter, redirect, type AnyRouter } from '@tanstack/react-router'
import { notFound } from '#shared/api/errors.ts'
import { queryClient } from '#ui/api/queries.ts'
import { loginPath, parseSearch, stringifySearch, twoFactorPath } from '#ui/screens/navigation.ts'
import { placeOf, routePath, type Portal } from '#ui/screens/portal.ts'
import type { Place, Screen } from '#ui/screens/screen.ts'
import { mayFor } from '#ui/session.ts'
import { LoadProblem, Missing } from '#ui/shell/problems.tsx'
import { loadScreen, ScreenOutlet } from '#ui/shell/screen-outlet.tsx'
import { Shell } from '#ui/shell/shell.tsx'

async function enter(portal: Portal, screen: Screen, place: Place, href: string): Promise<void> {
  // Its code travels while the session is asked for. A failure shows when it is loaded again, below.
  screen.load().catch(() => undefined)
  const session = await queryClient.ensureQueryData(portal.session).catch((error: unknown) => {
    // Staff must reach the login while the portal refuses a customer's old session.
    if (screen.duringMaintenance) return null
    throw error
  })
  const may = mayFor(session)
  if (session?.viewer.isStaff && session.viewer.needsTwoFactor && !may(screen))
    redirect({ href: twoFactorPath, replace: true, throw: true })
  const elsewhere = screen.redirect?.(session) ?? (session || may(screen) ? undefined : loginPath(href))
  if (elsewhere) redirect({ href: elsewhere, replace: true, throw: true })
  if (!may(screen)) return
  if (!/^[1-9]\d{0,8}$/.test(place.params.id ?? '1')) throw notFound()
  await loadScreen(portal, screen, { ...place, may })
}

/** Routes are flat: the shell puts the layout and the frame around whichever screen matches. */
export function createPortalRouter(portal: Portal): AnyRouter {
  const root = createRootRoute({ component: Shell, notFoundComponent: Missing })
  const routes = portal.screens.map((screen) =>
    createRoute({
      getParentRoute: () => root,
      path: routePath(screen),
      loader: ({ params, location }) =>
        enter(portal, screen, placeOf(params, location.search), location.href),
      remountDeps: ({ params }) => params,
      component: () => <ScreenOutlet screen={screen} />,
    }),
  )
  return createRouter({
    routeTree: root.addChildren(routes),
    parseSearch,
    stringifySearch,
    defaultPreload: 'intent',
    // The query cache decides what is fresh, so the router keeps nothing.
    defaultPreloadStaleTime: 0,
    defaultPreloadGcTime: 0,
    defaultGcTime: 0,
    defaultErrorComponent: LoadProblem,
    notFoundMode: 'root',
    scrollRestoration: true,
  })
}

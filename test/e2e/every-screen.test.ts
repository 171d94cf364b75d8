import { expect, test } from 'vitest'
import { webFeatures } from '#app/web/features.ts'
import { fillPath } from '#shared/api/endpoint.ts'
import { browserSuite, expectAccessible, missingBrowser, phone } from '#test/support/browser.ts'
import { describeNeeding } from '#test/support/needs.ts'

/** For a screen or a frame whose `{id}` is not 1 in the demo owner's account. */
const ids: Record<string, number> = {}

/** Frames whose `{id}` is that of the first row of a list. */
const lists = { server: '/cloud-servers', 'dedicated-servers': '/dedicated-servers' }
/** Their tabs are the very screens of a dedicated server. */
const sameFrames = ['enterprise-cloud', 'colocations', 'other']

/** These exist only in the middle of a flow, and that flow's test checks them. */
const checkedElsewhere = ['checkout', 'logout', 'sandbox-bank', 'staff-import']

const screens = webFeatures
  .flatMap((feature) => feature.screens)
  .filter(({ name, frame }) => !checkedElsewhere.includes(name) && !sameFrames.includes(frame))

function loginFor({ name, access }: (typeof screens)[number]) {
  if (access.kind === 'public') return 'visitor'
  if (access.kind === 'staff') return 'staff'
  return name.startsWith('partner') ? 'partner' : 'owner'
}

describeNeeding('every screen at 360px, light and dark', missingBrowser, () => {
  const portal = browserSuite()

  test.each([...new Set(screens.map(loginFor))])('as the %s', { timeout: 600_000 }, async (login) => {
    const page = await (login === 'visitor' ? portal.visitor(phone) : portal.signedIn(login, phone))
    for (const screen of screens.filter((each) => loginFor(each) === login)) {
      if (lists[screen.frame] && !ids[screen.frame]) {
        await page.goto(lists[screen.frame])
        const link = await page.locator('main tbody a').first().getAttribute('href')
        ids[screen.frame] = Number(link.split('/').at(-1))
      }
      const path = fillPath(screen.path, { id: ids[screen.name] ?? ids[screen.frame] ?? 1, name: 'receipt' })
      // Within the app where there is one, since loading it and axe anew for each screen doubles the time.
      if (login === 'visitor') await page.goto(path)
      else await page.evaluate((to) => history.pushState(null, '', to), path)
      const names = [screen.name, ...(screen.otherNames ?? [])].map((name) => `main[data-route="${name}"]`)
      const title = await page.locator(`:is(${names.join()}) h1`).textContent()
      expect(title, screen.name).not.toMatch(/not found|could not be loaded|don’t have access/)
      for (const colorScheme of ['light', 'dark'] as const) {
        await page.emulateMedia({ colorScheme })
        // Only the colours differ in the dark.
        await expectAccessible(
          page,
          colorScheme === 'dark' ? ['color-contrast', 'link-in-text-block'] : undefined,
        )
      }
    }
  })
})

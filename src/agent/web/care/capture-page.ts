import { once } from 'node:events'
import { z } from 'zod'
import { Refusal } from '#platform/ports/refusal.ts'
import type { PageCapture } from '#platform/ports/web-host-care.ts'
import { pictureWidths, tallestPicture } from '#shared/site-care.ts'
import { originOf } from '../../site-addresses.ts'
import type { HostContext, Site } from '../host-context.ts'
import { withTab, type Tab } from './browser.ts'
import { errorsDuring } from './php-errors.ts'
import { requestPage } from './probe.ts'
import { MEGABYTE } from './read-limited.ts'

/** In base64, and within what a reply may hold. */
const LARGEST_PICTURES = 15 * MEGABYTE
/** Loads WordPress's administration side, where some plugins keep most of their code, without a login. */
const ADMIN_PATH = '/wp-admin/admin-ajax.php?action=update_check'

/** Runs in the page: waits for what loads late, stops what moves, and tells the status and the height. */
const SETTLE = `(async () => {
  const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds))
  const images = [...document.images].map((image) => ((image.loading = 'eager'), image.decode()))
  await Promise.race([Promise.allSettled([document.fonts.ready, ...images]), pause(10000)])
  for (const video of document.querySelectorAll('video')) { video.pause(); video.currentTime = 0 }
  for (const animation of document.getAnimations()) try { animation.finish() } catch { animation.cancel() }
  document.activeElement?.blur?.()
  const status = performance.getEntriesByType('navigation')[0]?.responseStatus ?? 0
  const host = location.protocol.startsWith('http') ? location.hostname : null
  return { status, host, height: document.documentElement.scrollHeight }
})()`

const settledSchema = z.object({
  result: z.object({ value: z.object({ status: z.int(), host: z.string().nullable(), height: z.int() }) }),
})
const requestSchema = z.object({ requestId: z.string(), request: z.object({ url: z.string() }) })

/** A protected site's login goes to its own names alone. */
async function answerLogins({ send, events }: Tab, { state: { httpUser, domains } }: Site): Promise<void> {
  if (!httpUser) return
  const answer = (method: string, params: object): void => void send(method, params).catch(() => {})
  events.on('Fetch.requestPaused', (event) =>
    answer('Fetch.continueRequest', { requestId: requestSchema.parse(event).requestId }),
  )
  events.on('Fetch.authRequired', (event) => {
    const { requestId, request } = requestSchema.parse(event)
    const authChallengeResponse = domains.includes(new URL(request.url).hostname)
      ? { response: 'ProvideCredentials', ...httpUser }
      : { response: 'CancelAuth' }
    answer('Fetch.continueWithAuth', { requestId, authChallengeResponse })
  })
  await send('Fetch.enable', { handleAuthRequests: true })
}

async function photograph(
  tab: Tab,
  url: string,
  width: number,
  domains: string[],
): Promise<{ status: number; png: string }> {
  const { send, events } = tab
  await send('Emulation.setDeviceMetricsOverride', {
    width,
    height: 800,
    deviceScaleFactor: 1,
    mobile: false,
  })
  // A page that waits for a slow third party is taken as it stands.
  const loaded = once(events, 'Page.loadEventFired', { signal: AbortSignal.timeout(30_000) }).catch(() => {})
  await send('Page.navigate', { url })
  await loaded
  let [status, png] = [0, '']
  // Until two in a row agree, so that a script that is still arranging the page is not taken for a change.
  for (let shot = 0; shot < 4; shot++) {
    const settled = await send('Runtime.evaluate', {
      expression: SETTLE,
      awaitPromise: true,
      returnByValue: true,
    })
    const page = settledSchema.parse(settled).result.value
    const clip = { x: 0, y: 0, width, height: Math.min(Math.max(page.height, 800), tallestPicture), scale: 1 }
    const taken = await send('Page.captureScreenshot', { clip, captureBeyondViewport: true })
    const { data } = z.object({ data: z.string() }).parse(taken)
    // A copy that sent the browser on to the live site would pass every update.
    status = page.host === null || domains.includes(page.host) ? page.status : 302
    if (data === png) break
    png = data
  }
  return { status, png }
}

export async function capturePage(host: HostContext, site: Site, path: string): Promise<PageCapture> {
  const url = originOf(site.state, site.state.domains[0] ?? '', host) + path
  const pictures: PageCapture['pictures'] = []
  let status = 200
  const ofPage = await errorsDuring(site, () =>
    withTab(host, site, async (tab) => {
      tab.events.on('Page.javascriptDialogOpening', () => {
        tab.send('Page.handleJavaScriptDialog', { accept: true }).catch(() => {})
      })
      await tab.send('Page.enable')
      await answerLogins(tab, site)
      for (const width of pictureWidths) {
        const taken = await photograph(tab, url, width, site.state.domains)
        if (status === 200) status = taken.status
        pictures.push({ width, png: taken.png })
      }
    }),
  )
  if (pictures.reduce((bytes, { png }) => bytes + png.length, 0) > LARGEST_PICTURES)
    throw new Refusal('too_large', `The pictures of ${path} are larger than 11 MB. Choose another page.`)
  const ofAdmin = await errorsDuring(site, () => requestPage(host, site, ADMIN_PATH))
  const errors = [...ofAdmin.filter(({ isFatal }) => isFatal), ...ofPage]
  errors.sort((one, other) => Number(other.isFatal) - Number(one.isFatal))
  return { status, pictures, errors: errors.slice(0, 50) }
}

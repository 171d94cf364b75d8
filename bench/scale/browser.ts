import type { Browser, Page } from 'playwright-core'
import { demoEmails, demoPassword } from '#app/demo/logins.ts'
import { sum } from '#shared/money.ts'
import { launchChromium } from '../../scripts/chromium.ts'
import { measureFirstPage } from '../first-page-scripts.ts'
import { percentile } from './stage.ts'

/** The preset of that name in Chrome's developer tools, in milliseconds and bytes a second. */
const fast4G = { offline: false, latency: 165, downloadThroughput: 1_012_500, uploadThroughput: 168_750 }
const loads = 7
const links = ['Plans', 'Sites', 'Domains', 'DNS', 'Billing', 'Support', 'Home']

/** A signed-in browser that has nothing in its cache. */
async function newPage(browser: Browser, baseURL: string): Promise<Page> {
  const reply = await fetch(`${baseURL}/user/login`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ username: demoEmails.owner, password: demoPassword }),
  })
  const value = reply.headers.get('authorization')?.replace('Bearer ', '') ?? ''
  const origins = [{ origin: baseURL, localStorage: [{ name: 'porthole.token', value }] }]
  return (await browser.newContext({ baseURL, storageState: { cookies: [], origins } })).newPage()
}

async function loadSlowly(page: Page): Promise<{ lcp: number; cls: number }> {
  const tools = await page.context().newCDPSession(page)
  await tools.send('Network.enable')
  await tools.send('Network.emulateNetworkConditions', fast4G)
  await tools.send('Emulation.setCPUThrottlingRate', { rate: 4 })
  await page.goto('/', { waitUntil: 'commit' })
  // Asking the page whether it is ready would take its time.
  await page.waitForTimeout(4000)
  await page.locator('main[data-route=dashboard-home] h1').waitFor()
  return page.evaluate(() => {
    const [paints = [], shifts = []] = ['largest-contentful-paint', 'layout-shift'].map((type) => {
      const observer = new PerformanceObserver(Object)
      observer.observe({ type, buffered: true })
      return observer.takeRecords()
    })
    const cls = shifts.reduce((total, shift) => total + ('value' in shift ? Number(shift.value) : 0), 0)
    return { lcp: paints.at(-1)?.startTime ?? NaN, cls }
  })
}

/** From the click on a link that the pointer has rested on, until the frame with the new screen is drawn. */
async function timeMove(page: Page, name: string): Promise<number> {
  const link = page.getByRole('navigation').getByRole('link', { name, exact: true }).first()
  await link.hover()
  await page.waitForTimeout(700)
  return link.evaluate(async (element: HTMLElement) => {
    const [start, from] = [performance.now(), document.querySelector('main')?.dataset.route]
    element.click()
    do await new Promise(requestAnimationFrame)
    while (document.querySelector('main')?.dataset.route === from || !document.querySelector('main h1'))
    await new Promise((resolve) => setTimeout(resolve))
    return Math.round(performance.now() - start)
  })
}

export async function measureBrowser(url: string): Promise<void> {
  const browser = await launchChromium()
  try {
    const page = await newPage(browser, url)
    const scripts = await measureFirstPage(page)
    await page.goto('/')
    const moves = []
    for (const name of links) moves.push({ to: name, ms: await timeMove(page, name) })
    await page.context().close()

    const results = []
    while (results.length < loads) {
      const fresh = await newPage(browser, url)
      results.push(await loadSlowly(fresh))
      await fresh.context().close()
    }
    const paints = results.map(({ lcp }) => lcp)
    console.table({
      'JavaScript, gzipped KB': sum(scripts.map(({ gzipped }) => gzipped)) / 1000,
      'LCP, median ms': percentile(paints, 0.5),
      'LCP, slowest ms': percentile(paints, 1),
      'CLS, highest': Math.max(...results.map(({ cls }) => cls)),
    })
    console.table(moves)
  } finally {
    await browser.close()
  }
}

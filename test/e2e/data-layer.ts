import type { Page } from 'playwright-core'

/** Answers whatever the page asks of another host, without the network, and lists what it asked for. */
export async function standInForThirdParties(page: Page) {
  const asked: string[] = []
  await page.context().route(
    (url) => url.hostname !== '127.0.0.1',
    (route) => {
      asked.push(route.request().url())
      const body = 'window.tagManagerRuns = (window.tagManagerRuns ?? 0) + 1'
      return route.fulfill({ contentType: 'text/javascript', body })
    },
  )
  return asked
}

const dataLayer = (page: Page) => page.evaluate(() => globalThis.dataLayer)

export async function eventsOf(page: Page, name: string) {
  return (await dataLayer(page)).filter(({ event }) => event === name)
}

/** A line for each event, in order, without those that come when the browser pleases. */
export async function storyOf(page: Page) {
  return (await dataLayer(page))
    .filter(({ event }) => event && !['web_vitals', 'timing'].includes(event))
    .map(({ event, path, category, action, label }) =>
      (event === 'structured' ? [`${category}:`, action, label] : [event, path]).filter(Boolean).join(' '),
    )
}

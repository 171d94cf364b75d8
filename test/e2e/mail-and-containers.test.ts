import type { Page } from 'playwright-core'
import { expect, test } from 'vitest'
import {
  browserSuite,
  button,
  expectAccessible,
  expectScreen,
  field,
  missingBrowser,
} from '#test/support/browser.ts'
import { describeNeeding } from '#test/support/needs.ts'

const tab = (page: Page, name: string) =>
  page.locator('main').getByRole('link', { name, exact: true }).click()

async function submit(page: Page, name: string) {
  const dialog = page.getByRole('dialog')
  await button(dialog, name).click()
  await dialog.waitFor({ state: 'detached' })
}

describeNeeding('a site’s mail and containers', missingBrowser, () => {
  const portal = browserSuite()

  test('a mailbox, an alias, the DNS records and a container are added', async () => {
    const page = await portal.signedIn('owner')
    await page.goto('/plans')
    await tab(page, 'Demo Agency')
    await tab(page, 'Email')
    await button(page, 'Add a mailbox').click()
    await field(page, 'Address').fill('Ann')
    await field(page, 'Password').fill('a long mail password')
    await expectAccessible(page)
    await submit(page, 'Save')
    await button(page, 'Add an alias').click()
    await field(page, 'Address').fill('team')
    await field(page, 'Members').fill('"Lee, Ann" <ann@demo-agency.example>; studio@demo-agency.example\n')
    await submit(page, 'Save')
    await page.getByText('ann@demo-agency.example, studio@demo-agency.example').waitFor()
    await button(page, 'Add the records').click()
    await submit(page, 'Replace the MX records')
    await expect.poll(() => page.getByText('Present', { exact: true }).count()).toBe(4)
    await expectScreen(page, 'plan-email')

    await tab(page, 'Containers')
    await button(page, 'Add Memcached').click()
    await submit(page, 'Add Memcached')
    await page.getByRole('row', { name: /Memcached.*Running/ }).waitFor()
    await expectScreen(page, 'plan-containers')
    await button(page, 'Actions for Memcached').click()
    await page.getByRole('menuitem', { name: 'Remove' }).click()
    await submit(page, 'Remove Memcached')
    expect(await page.getByRole('row', { name: /Memcached/ }).count()).toBe(0)
  })
})

import { readFile } from 'node:fs/promises'
import { TOTP } from 'otpauth'
import { expect, onTestFinished, test } from 'vitest'
import {
  browserSuite,
  button,
  expectAccessible,
  expectScreen,
  field,
  missingBrowser,
  signIn,
} from '#test/support/browser.ts'
import { Caller, ok, over } from '#test/support/caller.ts'
import { account, targz } from '#test/support/cpanel.ts'
import { missingMariadb, startMariadb } from '#test/support/mariadb.ts'
import { describeNeeding } from '#test/support/needs.ts'
import { addCard, buyPlan, registration } from '#test/support/shopping.ts'
import { WhmcsDatabase } from '#test/support/whmcs-database.ts'

const link = (page, name: string | RegExp) => page.getByRole('link', { name }).first()
const dialog = (page) => page.getByRole('dialog')

describeNeeding('the staff console', missingBrowser, () => {
  const portal = browserSuite()

  test('an invited member of support enrols two-factor, finds a customer and acts in their account', async () => {
    const admin = await portal.signedIn('staff')
    await admin.goto('/staff/members?invite=new')
    await field(admin, 'Email address').fill('sam@staff.example')
    await admin.getByRole('checkbox', { name: /^Support/ }).check()
    await expectAccessible(admin)
    await button(admin, 'Send the invitation').click()
    const invitation = async () =>
      (await portal.read('/api/v1/sandbox/outbox')).find(({ to }) => to === 'sam@staff.example')
    await expect.poll(invitation, { timeout: 20_000 }).toBeDefined()

    const page = await portal.visitor()
    await page.goto(/\/join-staff\S+/.exec((await invitation()).text)[0])
    await field(page, 'First name').fill('Sam')
    await field(page, 'Last name').fill('Support')
    await field(page, 'Password').fill('a long enough password')
    await button(page, 'Continue').click()
    await page.getByText('Staff need two-factor sign-in').waitFor()
    const timestamp = Date.parse((await portal.read('/api/v1/sandbox/clock')).now)
    await field(page, 'Code').fill(
      new TOTP({ secret: await page.locator('main code').textContent() }).generate({ timestamp }),
    )
    await button(page, 'Turn on two-factor').click()
    await link(page, 'Help desk').waitFor()
    expect(await link(page, 'Audit log').count()).toBe(0)

    await page.goto('/staff')
    await expectScreen(page, 'staff-home')
    await page.keyboard.press('Control+k')
    await page.getByRole('combobox').fill('owner@demo')
    await page.getByRole('option', { name: /Demo Agency/ }).click()
    await expectScreen(page, 'staff-customer')
    await button(page, 'Sign in as customer').click()
    await field(page, 'Reason').fill('Checking a slow site')
    await button(page, 'Enter the account').click()
    await page.getByText('You are in the account of Demo Agency.').waitFor()
    await expectScreen(page, 'dashboard-home')
    await button(page, 'Back to the console').click()
    await expectScreen(page, 'staff-customer')

    await admin.goto('/staff/audit-log?q=slow+site')
    await admin.getByRole('row', { name: /Checking a slow site.*Sam Support/ }).waitFor()
  })

  test('a held order is approved, partly refunded and suspended, and shows in the reports', async () => {
    const buyer = new Caller(over(portal.demo().url))
    await ok(buyer.post('/client/register', registration({ email: 'pat@suspicious.example' })))
    await addCard(buyer)
    await buyPlan(buyer)
    const customer = await portal.visitor()
    await customer.goto('/login')
    await signIn(customer, 'pat@suspicious.example')
    await link(customer, 'View the order').click()
    await customer.getByText('We are checking this order').waitFor()

    const page = await portal.signedIn('staff')
    await page.getByRole('main').getByRole('link', { name: 'Held orders' }).waitFor()
    await page.getByRole('main').getByRole('link', { name: 'Held orders' }).click()
    await button(page, 'Review').click()
    await dialog(page).getByText('address is pat@suspicious.example').waitFor()
    await expectAccessible(page)
    await button(page, 'Approve the order').click()
    await link(customer, 'Visit').waitFor()

    await button(page, 'Details').click()
    await link(dialog(page), '$19.00').click()
    await button(page, 'Refund or credit').click()
    await field(page, 'Amount in USD').fill('4,50')
    await field(page, 'Reason').fill('For the wait')
    await button(page, 'Issue the credit note').click()
    await page
      .getByRole('listitem')
      .filter({ hasText: /\$4\.50\s*For the wait/ })
      .waitFor()

    await link(page, 'Test Customer').click()
    await button(page, 'Give credit').click()
    await field(page, 'Amount in USD').fill('7')
    await field(page, 'Description').fill('Goodwill')
    await button(dialog(page), 'Give credit').click()
    await page
      .getByRole('listitem')
      .filter({ hasText: /Goodwill\s*\$7\.00/ })
      .waitFor()
    await button(page, 'More actions').click()
    await page.getByRole('menuitem', { name: 'Suspend all services' }).click()
    await field(page, 'Reason').fill('Abuse report')
    await button(dialog(page), 'Suspend all services').click()
    await page.getByText('Suspended by staff').waitFor()

    await link(page, 'Finance').click()
    await link(page, 'Ledger').click()
    await expectScreen(page, 'staff-report-ledger')
    const [file] = await Promise.all([page.waitForEvent('download'), button(page, 'Download CSV').click()])
    expect(await readFile(await file.path(), 'utf8')).toMatch(
      /credit-note:\d+,revenue,\d+,[\w-]+,4\.50,0\.00,USD/,
    )

    await page.goto('/staff/order-reviews/rules')
    await field(page, 'Total above, in USD').fill('500')
    await field(page, 'Purchases allowed in 24 hours').fill('')
    await button(page, 'Save the rules').click()
    await page.getByText('The rules are saved.').waitFor()
  })

  test('an administrator sees the command for a webhook, adds it, reads the reference and erases a customer', async () => {
    const page = await portal.signedIn('staff')
    await page.goto('/staff/webhooks?webhook=new')
    await field(page, 'Address').fill('https://hooks.example/portal')
    await field(page, 'invoice.paid').check()
    await button(page, 'Show as a command').click()
    await page
      .getByText(`porthole api webhooks.add url=https://hooks.example/portal 'events:=["invoice.paid"]'`)
      .waitFor()
    await expectAccessible(page)
    await button(dialog(page), 'Add webhook').click()
    await button(page, 'Done').click()
    // There is only one, so showing the command added none.
    await button(page, 'Actions for https://hooks.example/portal').click()
    await page.getByRole('menuitem', { name: 'Send a test event' }).click()
    await page.getByRole('row', { name: /ping.*HTTP 200/ }).waitFor()
    await expectScreen(page, 'staff-webhooks')

    await page.goto('/api-reference?q=add+webhook')
    await link(page, /Add a webhook/).click()
    await dialog(page).getByText('POST /api/v1/staff/webhook').waitFor()
    await expectAccessible(page)

    const { client } = await ok(new Caller(over(portal.demo().url)).post('/client/register', registration()))
    await page.goto(`/staff/customers/${client.id}`)
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      button(page, 'Download the data').click(),
    ])
    expect(JSON.parse(await readFile(await download.path(), 'utf8')).clients[0].name).toBe(client.name)
    await button(page, 'Erase').click()
    await dialog(page).getByRole('textbox').fill(client.name)
    await button(page, 'Erase for good').click()
    await page.getByText(/^Erased on/).waitFor()
  })

  describeNeeding('moving in', missingMariadb, () => {
    test('an administrator imports from WHMCS, reads the report, cuts over and gives a service a site', async () => {
      const [page, server] = await Promise.all([portal.signedIn('staff'), startMariadb()])
      onTestFinished(server.stop)
      const whmcs = await new WhmcsDatabase(server).create()
      const client = whmcs.client('moved@whmcs.example', '', { credit: 5 })
      whmcs.invoice(
        client,
        [whmcs.service(client, '2099-01-01', { username: 'alice' })],
        '2020-01-01',
        'Paid',
      )
      whmcs.invoice(client, [], '2020-02-01', 'Draft')
      await whmcs.save()

      await page.goto('/staff/imports')
      await link(page, 'From WHMCS').click()
      for (const label of ['Host', 'Port', 'Database', 'User', 'Password'])
        await field(page, label).fill(String(whmcs.login[label.toLowerCase()]))
      await field(page, 'Dry run').uncheck()
      await button(page, 'Start the import').click()
      await page.getByText('It is a draft.').waitFor()
      expect(await page.getByText('Matches', { exact: true }).count()).toBe(5)
      await expectScreen(page, 'staff-import')

      await link(page, 'Moving in').click()
      await link(page, 'Review the cut-over').click()
      await button(page, 'Cut over…').click()
      await dialog(page)
        .getByLabel(/were stopped/)
        .check()
      await expectAccessible(page)
      await button(dialog(page), 'Cut over').click()
      await page.getByText('The portal now bills the imported accounts').first().waitFor()
      expect(await button(page, 'Cut over…').count()).toBe(0)

      await link(page, 'Moving in').click()
      await link(page, 'Imported services').click()
      await page.getByRole('row', { name: /alice/ }).waitFor()
      await expectScreen(page, 'staff-import-services')
      await button(page, 'Give it a site').click()
      await field(dialog(page), 'Package').selectOption({ index: 1 })
      await field(dialog(page), 'App').waitFor()
      await expectAccessible(page)
      await button(dialog(page), 'Create the site').click()
      await link(page, 'Import its archive').waitFor()
      await link(page, 'Import its archive').click()
      await page.getByRole('option', { name: /alice/ }).waitFor({ state: 'attached' })
    })
  })

  test('an administrator uploads a cPanel archive, reads its dry run and imports it', async () => {
    const page = await portal.signedIn('staff')
    await page.goto('/staff/imports')
    await link(page, 'From cPanel').click()
    await expectScreen(page, 'staff-import-cpanel')
    const file = {
      name: 'cpmove-alice.tar.gz',
      mimeType: 'application/gzip',
      buffer: await targz(account('rye.example')),
    }
    await page.locator('input[type=file]').setInputFiles(file)
    await button(page, `Delete ${file.name}`).waitFor()
    await field(page, 'Site').selectOption({ index: 1 })
    await button(page, 'Start the dry run').click()
    await page.getByText('This was a dry run').waitFor()
    await page.getByText('nginx does not read its rules').waitFor()
    await expectScreen(page, 'staff-import')

    await page.goBack()
    const [value] = await field(page, 'Site').selectOption({ index: 1 })
    const [domain] = (await field(page, 'Site').locator(`[value="${value}"]`).textContent()).split(' ')
    await field(page, 'Find a site').fill(domain)
    await field(page, 'Dry run').uncheck()
    await field(page, `Type ${domain} to confirm`).fill(domain)
    await button(page, 'Start the import').click()
    await page.getByRole('row', { name: /Messages.*Matches/ }).waitFor()
  })
})

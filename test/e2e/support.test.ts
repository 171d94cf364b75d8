import { expect, test } from 'vitest'
import { browserSuite, button, expectScreen, field, missingBrowser, signIn } from '#test/support/browser.ts'
import { Caller, ok, over } from '#test/support/caller.ts'
import { describeNeeding } from '#test/support/needs.ts'
import { postMail, rawMail } from '#test/support/reply-mail.ts'

describeNeeding('support', missingBrowser, () => {
  const portal = browserSuite()

  test('a customer and a member of staff hold a conversation, with one reply by mail', async () => {
    const [customer, staff] = [await portal.signedIn('new'), await portal.signedIn('staff')]
    const said = (page, text: string) =>
      page.getByRole('list', { name: 'Conversation' }).getByText(text, { exact: true }).waitFor()

    await customer.goto('/support/new')
    await field(customer, 'Subject').fill('My <b>site</b> is slow')
    await field(customer, 'Message').fill('Since Monday.')
    await customer.reload()
    await expectScreen(customer, 'support-new-ticket')
    await button(customer, 'Open a ticket').click()
    await said(customer, 'Since Monday.')
    await customer
      .locator('input[type=file]')
      .setInputFiles({ name: 'trace.txt', mimeType: 'text/plain', buffer: Buffer.from('slow') })
    await button(customer, /^trace\.txt/).waitFor()
    await button(customer, 'Share a secret').click()
    await field(customer, 'Password or key').fill('open sesame')
    await button(customer.getByRole('dialog'), 'Share a secret').click()
    await said(customer, 'A secret from Demo Newcomer')

    await staff.getByRole('link', { name: 'Help desk' }).click()
    await staff.getByRole('link', { name: 'My <b>site</b> is slow' }).click()
    await button(staff, 'Reveal').click()
    await said(staff, 'open sesame')
    await field(staff, 'Message').fill('Probably a plugin.')
    await staff.getByLabel('Internal note').check()
    await staff.reload()
    await button(staff, 'Add the note').click()
    await said(staff, 'Probably a plugin.')
    await expect.poll(() => field(staff, 'Message').inputValue()).toBe('')
    await field(staff, 'Insert a saved reply').selectOption({ label: 'Ask for steps' })
    await button(staff, 'Send to the customer').click()
    await customer.getByText('Which page were you on').waitFor()
    await expectScreen(staff, 'staff-ticket')
    expect(await customer.locator('main').innerText()).not.toContain('plugin')

    const mail = (await portal.read('/api/v1/sandbox/outbox')).findLast(
      ({ to, reply_to }) => to === 'new@demo.example' && reply_to.includes('+'),
    )
    const reply = rawMail(
      { From: mail.to, To: mail.reply_to },
      'The checkout.\r\n\r\nOn Friday, Support wrote:\r\n> Which page?',
    )
    await ok(postMail(new Caller(over(portal.demo().url)), reply))
    await Promise.all([said(customer, 'The checkout.'), said(staff, 'The checkout.')])

    await field(customer, 'Reply').fill('Solved, thanks.')
    await button(customer, 'Send').click()
    await said(customer, 'Solved, thanks.')
    await button(customer, 'Close the ticket').click()
    await field(customer, 'Rating').selectOption({ label: 'Good' })
    await button(customer, 'Send the rating').click()
    await customer.getByText('You rated this “Good”').waitFor()
    await expectScreen(customer, 'support-ticket')
  })

  test('a migration request asks what applies to each site, and becomes a ticket', async () => {
    const page = await portal.signedIn('new')
    await page.goto('/support')
    await page.getByRole('link', { name: 'Moving a site to us' }).click()
    await field(page, 'Website').fill('one.example')
    await field(page, 'Present host').selectOption('Bluehost')
    await field(page, 'Move its mailboxes too').check()
    await field(page, 'How we can get in').fill('open sesame')
    await button(page, 'Add another site').click()
    await field(page, 'Application').last().selectOption('Magento')
    await field(page, 'It is a multistore').waitFor()
    await button(page, 'Send the request').click()
    await page.getByText('Choose the present host').waitFor()
    await expectScreen(page, 'support-migration')
    await button(page, 'Remove').last().click()
    await button(page, 'Send the request').click()
    await page.getByText('Move its mailboxes too: yes').waitFor()
    expect(await page.locator('main').innerText()).not.toContain('open sesame')
  })

  test("an announcement reaches a customer's home page", async () => {
    const staff = await portal.signedIn('staff')
    await staff.getByRole('link', { name: 'Announcements' }).click()
    await button(staff, 'Post an announcement').click()
    await field(staff, 'Title').fill('New location')
    await field(staff, 'Text').fill('Now open.')
    await button(staff, 'Save').click()
    await button(staff, 'Actions for New location').waitFor()
    const owner = await portal.signedIn('owner')
    await owner.getByRole('heading', { name: 'New location' }).waitFor()
    await expectScreen(owner, 'dashboard-home')
  })

  test('a draft is not shown to whoever signs in next in that tab', async () => {
    const page = await portal.signedIn('new')
    await page.goto('/support/new')
    await field(page, 'Message').fill('Private.')
    const kept = () => page.evaluate(() => Object.values(sessionStorage).join())
    await expect.poll(kept).toContain('Private.')
    await page.goto('/logout')
    await page.waitForURL('**/login')
    expect(await kept()).not.toContain('Private.')
    await signIn(page, 'owner@demo.example')
    await button(page, /User menu/).waitFor()
    await page.goto('/support/new')
    await field(page, 'Subject').fill('Mine')
    expect(await field(page, 'Message').inputValue()).toBe('')
  })
})

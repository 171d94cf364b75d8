// Follows docs/operating.md, from an empty production database to a customer's site on real daemons.
import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { TOTP } from 'otpauth'
import { expect, onTestFinished, test } from 'vitest'
import { missingHostPrograms } from '#agent/local-host.ts'
import {
  browserSuite,
  button,
  expectAccessible,
  expectScreen,
  field,
  missingBrowser,
} from '#test/support/browser.ts'
import { builtCli, temporaryFolder } from '#test/support/demo-process.ts'
import { removeHostData } from '#test/support/hosts.ts'
import { describeNeeding } from '#test/support/needs.ts'
import { startSmtpServer } from '#test/support/smtp-server.ts'
import { cards, fillCard, heading, password, payButton, reachPayment } from './checkout-steps.ts'

const env = { PORTHOLE_GATEWAY: 'sandbox' }
const email = 'admin@provider.example'

function porthole(...args: string[]) {
  return new Promise<{ code: unknown; output: string }>((resolve) =>
    execFile(
      builtCli[0],
      [builtCli[1], ...args],
      { env: { ...process.env, ...env, DATABASE_URL: '' } },
      (error, out, errors) => resolve({ code: error?.code ?? 0, output: out + errors }),
    ),
  )
}

describeNeeding('the first run', [...missingBrowser, ...missingHostPrograms()], () => {
  const portal = browserSuite({ subcommand: 'serve', env })

  test(
    'an operator sets up an empty portal, and a customer buys a running site',
    { timeout: 300_000 },
    async () => {
      portal.expectRefusals(422)
      const [smtp, hostData] = [await startSmtpServer(), await temporaryFolder()]
      onTestFinished(async () => void (await Promise.all([smtp.close(), removeHostData(hostData)])))
      const own = ['--data', portal.demo().dataDir, '--port', String(portal.demo().port)]
      expect(await porthole('doctor', ...own)).toMatchObject({
        code: 1,
        output: expect.stringMatching(/FAILED +Administrator[^]*FAILED +Mail[^]*→ Add one under Web hosts/),
      })

      const page = await portal.visitor()
      const fill = async (values: Record<string, string>) => {
        for (const [label, value] of Object.entries(values)) await field(page, label).fill(value)
      }
      const step = (name: string) => page.getByRole('listitem', { name, exact: true })
      const backToSetup = () => page.getByRole('link', { name: 'Setup', exact: true }).click()
      const link = /http\S+\/setup#code=\S+/.exec(portal.demo().output())![0]
      await page.goto(link.slice(0, -1))
      await expectScreen(page, 'first-run')
      const person = { 'First name': 'Test', 'Last name': 'Operator', Email: email, Password: password }
      await fill(person)
      await button(page, 'Create the administrator').click()
      await page.getByText('This is not the link').waitFor()
      await page.goto(link)
      await expect.poll(() => field(page, 'Email').inputValue()).toBe('')
      await fill(person)
      await button(page, 'Create the administrator').click()

      await expectScreen(page, '2fa')
      await field(page, 'Code').fill(
        new TOTP({ secret: (await page.locator('main code').textContent())! }).generate(),
      )
      await button(page, 'Turn on two-factor').click()
      await page.getByRole('list', { name: 'Backup codes' }).waitFor()
      await page.getByRole('link', { name: 'Overview' }).click()
      await page.getByRole('link', { name: 'Finish the setup' }).click()
      await expectScreen(page, 'staff-setup')

      await page.getByRole('link', { name: 'Edit the brand' }).click()
      await expectScreen(page, 'staff-brand')
      await fill({
        Name: 'Test Hosting',
        'Support address': 'help@provider.example',
        'Sender of mail': 'hello@provider.example',
      })
      await button(page, 'Save the brand').click()
      await page.getByText('The brand is saved').waitFor()
      await field(page, 'Legal name').fill('Test Hosting Ltd')
      await field(page, 'Country').selectOption('GB')
      await button(page, 'Save the seller').click()
      await page.getByText('The seller is saved').waitFor()

      await backToSetup()
      const server = new URL(smtp.url)
      await button(step('Mail'), 'Connect').click()
      await fill({
        Server: server.hostname,
        Port: server.port,
        'User name': server.username,
        Password: 'wrong',
      })
      await button(page, 'Test and save').click()
      await page.getByText('nothing was saved').waitFor()
      await expectAccessible(page)
      await fill({ Password: decodeURIComponent(server.password) })
      await button(page, 'Test and save').click()
      await button(step('Mail'), 'Test').click()
      await page.getByText(`took a test message for ${email}`).waitFor()
      expect(smtp.received.map(({ subject }) => subject)).toContain('A test from Test Hosting')

      await page.getByRole('link', { name: 'Add a host' }).click()
      await button(page, 'New location').click()
      const location = page.getByRole('dialog', { name: 'Add a location' })
      await field(location, 'Name').fill('London')
      await field(location, 'Code').fill('uk')
      await field(location, 'Country').selectOption('GB')
      await button(location, 'Save').click()
      await location.waitFor({ state: 'detached' })
      await fill({ Name: 'web1', 'Public address': '127.0.0.1', 'Domain for new sites': 'sites.localhost' })
      await expectAccessible(page)
      await button(page, 'Get the command').click()
      const command = (await page.getByRole('dialog').locator('code').textContent())!
      // A test must not install packages or write outside its own folder.
      const args = command.replace(' --install', '').split(' ').slice(1).with(2, hostData)
      const agent = spawn(builtCli[0], [builtCli[1], ...args], { stdio: ['ignore', 'ignore', 'inherit'] })
      const ended = once(agent, 'exit')
      onTestFinished(async () => void (agent.kill(), await ended))
      await page.getByText('web1 has joined').waitFor({ timeout: 90_000 })
      await button(page, 'Done').click()

      await backToSetup()
      await page.getByRole('link', { name: 'Add a package' }).click()
      await fill({ Name: 'Starter', Label: 'wp.small', 'Monthly fee': '9,50', 'Annual fee': '95' })
      await expectAccessible(page)
      await button(page, 'Save').click()
      await page.getByRole('cell', { name: '$9.50' }).waitFor()
      await backToSetup()
      await page.getByText('Every step is done').waitFor()
      for (const [name, text] of [
        ['Brand', 'Customers see Test Hosting'],
        ['Payments', 'no money moves'],
        ['First host', 'room for 200 more sites'],
        ['First package', 'Starter can be bought'],
      ]) {
        await button(step(name), 'Test').click()
        await step(name).getByText(text).waitFor()
      }
      await expectAccessible(page)

      const buyer = await portal.visitor()
      await buyer.goto(link)
      await heading(buyer, 'This portal is set up').waitFor()
      await reachPayment(buyer, 'Corner Café', 'first@buyer.example')
      await fillCard(buyer, cards.pays)
      await payButton(buyer).click()
      await heading(buyer, 'Your site is ready').waitFor({ timeout: 90_000 })
      const ready = () => smtp.received.find(({ subject }) => subject?.endsWith('is ready'))?.text
      await expect.poll(ready, { timeout: 20_000 }).toBeDefined()
      const site = await buyer.goto(/http:\S+sites\.localhost\S*/.exec(ready()!)![0])
      expect(site?.headers().server).toMatch(/nginx/)
      expect(await buyer.title()).toContain('Corner Café')

      const [forPortal, forHost] = await Promise.all([
        porthole('doctor', ...own),
        porthole('doctor', '--host', '--data', hostData),
      ])
      expect(forPortal).toMatchObject({ code: 0, output: expect.stringContaining('Host web1: It answers') })
      expect(forHost).toMatchObject({ code: 0, output: expect.stringContaining('as web1') })
    },
  )
})

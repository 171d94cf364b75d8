import { readdir } from 'node:fs/promises'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { missingHostPrograms } from '#agent/local-host.ts'
import { ok, type Caller } from '#test/support/caller.ts'
import { copyTemplate } from '#test/support/copy-template.ts'
import { removeDemoData, startDemo, temporaryFolder } from '#test/support/demo-process.ts'
import { agentPid, visit } from '#test/support/hosts.ts'
import { describeNeeding } from '#test/support/needs.ts'
import { signInOver, untilSucceeded } from '#test/support/purchase.ts'
import { buyPlan, chargesFor } from '#test/support/shopping.ts'

describeNeeding('A purchase that is cut off', missingHostPrograms(), () => {
  let dataDir: string
  let demo: Awaited<ReturnType<typeof startDemo>>
  let customer: Caller
  let purchases = 0

  beforeAll(async () => {
    dataDir = await temporaryFolder()
    await copyTemplate(dataDir)
    demo = await startDemo({ dataDir, localHost: true })
    customer = await signInOver(demo.url)
  })

  afterAll(async () => {
    await demo?.stop()
    await removeDemoData(dataDir)
  })

  const victims = {
    async portal() {
      await demo.kill('SIGKILL')
      demo = await startDemo({ dataDir, port: demo.port, localHost: true })
    },
    async agent() {
      process.kill(agentPid(join(dataDir, 'local-host')), 'SIGKILL')
    },
  }

  test.each([
    ['portal', 'take-payment'],
    ['portal', 'install-app'],
    ['agent', 'create-site'],
    ['agent', 'install-app'],
  ])('by killing the %s at %s ends with one site, one invoice and one charge', async (victim, step) => {
    const { task, site_id, invoice_id } = await buyPlan(customer, { nickname: `Cut at ${step}` })
    purchases += 1
    let seen = task
    while (step !== 'take-payment' && seen.steps.find(({ name }) => name === step).status === 'pending') {
      seen = await ok(customer.get(`/api/v1/task/${task.uuid}`))
      expect(seen.status).not.toBe('failed')
    }
    await victims[victim]()
    await untilSucceeded(customer, task)

    expect(await ok(customer.get('/api/v1/site'))).toHaveLength(purchases)
    expect(await readdir(join(dataDir, 'local-host/host/sites'))).toHaveLength(purchases)
    expect((await ok(customer.get('/api/v1/invoice'))).map(({ status }) => status)).toEqual(
      Array(purchases).fill('paid'),
    )
    expect(await chargesFor(customer, invoice_id)).toMatchObject([{ status: 'succeeded' }])

    const site = await ok(customer.get(`/api/v1/site/${site_id}`))
    const shares = await ok(customer.get(`/api/v1/datashare/virt-guest-cloudaccount/${site_id}`))
    const [share, ...repeats] = shares.filter(({ type }) => type === 'app-admin')
    expect(repeats).toEqual([])
    const { secret } = await ok(customer.post(`/datashare/${share.id}`, { _action: 'retrieve' }))
    const form = { log: share.details.username, pwd: secret }
    const { headers } = await visit(Number(new URL(site.url).port), site.domain, '/wp-login.php', { form })
    expect(String(headers['set-cookie'])).toContain('wordpress_logged_in')
    expect(demo.output()).not.toContain(secret)
  })
})

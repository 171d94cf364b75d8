import { setTimeout as sleep } from 'node:timers/promises'
import { demoEmails, demoPassword } from '#app/demo/logins.ts'
import { createPlan } from '#features/orders/contract.ts'
import { siteSchema } from '#features/sites/contract.ts'
import { taskSchema } from '#shared/api/live.ts'
import { Caller, ok, over } from '#test/support/caller.ts'
import { visit } from '#test/support/hosts.ts'
import { planOrder } from '#test/support/shopping.ts'

/** From the call that pays for a plan until nginx serves its WordPress, three times. */
export async function measureFirstSite(url: string): Promise<void> {
  const buyer = new Caller(over(url))
  await ok(buyer.post('/user/login', { username: demoEmails.new, password: demoPassword }))
  const rows = []
  while (rows.length < 3) {
    const order = await planOrder(buyer)
    const start = performance.now()
    const { site_id, task } = createPlan.output.parse(await ok(buyer.post('/api/v1/site/plan', order)))
    let status = 'pending'
    for (; ['pending', 'running'].includes(status); await sleep(50))
      status = taskSchema.parse(await ok(buyer.get(`/api/v1/task/${task.uuid}`))).status
    const { port, hostname } = new URL(siteSchema.parse(await ok(buyer.get(`/api/v1/site/${site_id}`))).url)
    const page = await visit(Number(port), hostname)
    if (page.status !== 200 || !page.body.includes('wp-')) throw new Error(`No WordPress: the task ${status}`)
    rows.push({ seconds: Math.round((performance.now() - start) / 100) / 10 })
  }
  console.table(rows)
}

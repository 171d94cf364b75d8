import { setTimeout as sleep } from 'node:timers/promises'
import { Caller, over } from '#test/support/caller.ts'
import { startDemo } from '#test/support/demo-process.ts'
import type { Dice } from './dice.ts'

/** Kills a portal on the embedded database in the middle of its writes, several times. Answers with what is wrong. */
export async function killEmbedded(dataDir: string, { below }: Dice, kills: number) {
  const faults: string[] = []
  const serve = { subcommand: 'serve', dataDir, env: { PORTHOLE_TRUSTED_PROXIES: '127.0.0.1' } }
  let portal = await startDemo(serve)
  try {
    const caller = new Caller(over(portal.url))
    let calls = 0
    // From ever new addresses, to stay under the rate limits.
    const from = () => ({ 'x-forwarded-for': `10.0.${(++calls >> 8) & 255}.${calls & 255}` })
    const write = () =>
      caller.post('/api/v1/flow', { selection: { app_id: 1, package_id: 1, term: 1 } }, from())
    const flows: string[] = []
    for (let round = 0; round < kills; round += 1) {
      const killed = sleep(300 + below(700)).then(() => portal.kill('SIGKILL'))
      for (let reply; (reply = await write().catch(() => undefined));)
        if (reply.status < 300) flows.push(reply.data.id)
      await killed
      portal = await startDemo({ ...serve, port: portal.port })
    }
    if (flows.length === 0) faults.push('The embedded database took no write')
    for (const id of flows)
      if ((await caller.get(`/api/v1/flow/${id}`, from())).status !== 200)
        faults.push(`The embedded database lost ${id}`)
    const second = await startDemo(serve).catch((error) => error)
    if (!/Another Porthole is using/.test(second.message)) faults.push('A second process was not refused')
    await second.stop?.()
    return { faults, writes: flows.length }
  } finally {
    await portal.stop()
  }
}

import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { Caller, over, type Send } from '#test/support/caller.ts'
import { addCard, planOrder, registration } from '#test/support/shopping.ts'
import type { Dice } from './dice.ts'
import type { Installation } from './installation.ts'

/** What the portal said yes to, with the call whose answer must show it afterwards. */
export interface Acknowledged {
  what: string
  caller: Caller
  path: string
  shows: string
}

/** Sends each request to either process, and again until one gives an answer that is no fault. */
function persistently(origins: string[], { pick }: Dice): Send {
  return async (request) => {
    for (const deadline = Date.now() + 120_000; Date.now() < deadline; await sleep(400)) {
      const reply = await over(pick(origins))(request).catch(() => undefined)
      if (reply && reply.status < 500 && reply.status !== 429) return reply
    }
    throw new Error(`${request.method} ${request.url} had no answer for two minutes`)
  }
}

/** Signs up, and then buys, pays and changes sites until `isOver`. */
export async function liveAsCustomer(
  { origins, smtp }: Installation,
  dice: Dice,
  record: { acknowledged: Acknowledged[]; purchases: number[] },
  isOver: () => boolean,
) {
  const caller = new Caller(persistently(origins, dice))
  caller.headers['x-forwarded-for'] = `198.51.100.${1 + dice.below(250)}`
  const details = registration()
  const { email: username, password } = details
  // A refusal here means that an earlier try went through and its answer was lost.
  if ((await caller.post('/client/register', details)).status >= 400)
    await caller.post('/user/login', { username, password })
  const mailed = () =>
    smtp.received.find(({ recipients, text }) => recipients.includes(username) && text.includes('#code='))
  for (const deadline = Date.now() + 300_000; !mailed(); await sleep(300))
    if (Date.now() > deadline) throw new Error(`The mail to ${username} never came`)
  await caller.post('/api/v1/user/verify-email', { code: /#code=(\S+)/.exec(mailed().text)[1] })
  // The gateway's faults make a card fail to be saved, and a person then enters it again.
  while (!isOver() && !(await addCard(caller).catch(() => undefined))) await sleep(500)

  const plans: { site_id: number; service_id: number }[] = []
  const word = () => `w${randomUUID().slice(0, 6)}`
  const spend = (path: string, body: object) => caller.post(path, body, { 'idempotency-key': randomUUID() })
  const expect = (reply, what: string, path: string, shows: string) =>
    reply.status < 300 && record.acknowledged.push({ what, caller, path, shows })

  async function buy() {
    const nickname = word()
    const order = await planOrder(caller, { nickname, installApp: dice.below(4) === 0 })
    const reply = await spend('/api/v1/site/plan', order)
    if (reply.status >= 300) throw new Error(`A purchase was refused: ${reply.text}`)
    expect(reply, 'purchase', `/api/v1/service/${reply.data.service_id}`, nickname)
    record.purchases.push(reply.data.service_id)
    plans.push(reply.data)
  }
  const actions = [
    async ({ site_id }, name = word()) => {
      const path = `/cloud-account/${site_id}/mysql/db`
      expect(await caller.post(path, { name }), 'database', path, name)
    },
    async ({ site_id }, name = word()) => {
      const path = `/cloud-account/${site_id}/cron`
      expect(
        await caller.post(path, { frequency: 'yearly', script: `echo ${name}` }),
        'scheduled task',
        path,
        name,
      )
    },
    async ({ site_id }, domain = `${word()}.example`) => {
      const reply = await caller.post(`/cloud-account/${site_id}`, { _action: 'add-pointer-domain', domain })
      expect(reply, 'domain', `/api/v1/site/${site_id}/domain-pointers`, domain)
    },
    async ({ service_id }) => {
      const reply = await spend(`/api/v1/service/${service_id}/addon`, {
        addon_id: 1,
        quantity: 1 + dice.below(5),
      })
      const id = reply.data?.invoice_id
      if (id) expect(reply, 'add-on', `/invoice/${id}`, `"id":${id}`)
    },
    async () => {
      const open = (await caller.get('/api/v1/invoice')).data.filter((invoice) => invoice.is_payable)
      if (open.length > 0) await spend('/payment/new', { invoice_ids: open.map(({ id }) => id) })
    },
    async (_, text = word()) => {
      const ticket = await caller.post('/api/v1/ticket', { subject: 'Help', comment: text })
      if (!expect(ticket, 'ticket', `/api/v1/ticket/${ticket.data?.id}`, text)) return
      const path = `/api/v1/ticket/${ticket.data.id}/attachment`
      const file = await caller.post(`${path}?filename=a.txt`, text, {
        'content-type': 'application/octet-stream',
      })
      expect(file, 'file', `${path}/${file.data?.id}`, text)
    },
  ]
  for (let turn = 0; turn < 24 && !isOver(); turn += 1, await sleep(500 + dice.below(2000)))
    await (turn % 14 === 0 ? buy() : dice.pick(actions)(dice.pick(plans)))
}

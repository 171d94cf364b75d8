// SIMULATION_SEED and SIMULATION_CUSTOMERS give other and larger runs.
import { expect, test, vi } from 'vitest'
import { billAccountsJob } from '#features/billing/server/billing-run.ts'
import { collectAccountJob } from '#features/collection/server/index.ts'
import { refundPaymentJob } from '#features/payments/server/refunds.ts'
import { settlePaymentJob } from '#features/payments/server/settle-payments.ts'
import { systemWork } from '#platform/work.ts'
import { ok } from '#test/support/caller.ts'
import { usePortal } from '#test/support/portal.ts'
import { addCard, buyPlan, cards, chargesFor, planOrder } from '#test/support/shopping.ts'
import { isThorough } from '#test/support/thorough.ts'

const portal = usePortal()
const size = Number(process.env.SIMULATION_CUSTOMERS ?? 4)
const years = isThorough ? 3 : 1
let seed = Number(process.env.SIMULATION_SEED ?? 4)
const random = (below: number) => (seed = (seed * 48_271) % 2_147_483_647) % below
const anyOf = <Item>(items: Item[]) => items[random(items.length)]

/** Every seventh charge and third refund loses its answer. Each job is killed part way, and then run twice at once. */
function causeFaults() {
  const { gateway } = portal.demo.platform.ports
  const counts = { charge: 0, refund: 0, cutOff: 0 }
  for (const [call, every] of [
    ['charge', 7],
    ['refund', 3],
  ] as const) {
    const real = gateway[call].bind(gateway)
    vi.spyOn(gateway, call).mockImplementation(async (request) => {
      const answer = await real(request)
      if (++counts[call] % every === 0) throw new Error('socket hang up')
      return answer
    })
  }
  for (const job of [billAccountsJob, collectAccountJob, refundPaymentJob, settlePaymentJob]) {
    const { run } = job
    vi.spyOn(job, 'run').mockImplementation(async (context, input) => {
      let left = 1 + ((counts.cutOff + counts.charge) % 4)
      const transact = (use) => (left-- > 0 ? context.transact(use) : Promise.reject(new Error('Killed')))
      await run({ ...context, transact }, input).catch(() => counts.cutOff++)
      await Promise.all([run(context, input), run(context, input)])
    })
  }
  return counts
}

async function refundInDashboard(customer, invoiceId: number) {
  const { platform } = portal.demo
  const charge = (await chargesFor(customer, invoiceId)).find(({ status }) => status === 'succeeded')
  if (!charge) return
  const refund = { key: `dashboard-${seed}`, reference: charge.reference, amountMinor: 333, currency: 'USD' }
  await platform.ports.gateway.refund(refund).catch(() => {})
  const [{ id }] = await portal.rows(`select id from payments where reference = '${charge.reference}'
    or invoice_id = ${invoiceId} and status = 'pending'`)
  await systemWork(platform, 'webhook')((work) => refundPaymentJob.enqueue(work, { paymentId: Number(id) }))
}

async function act({ email, services }) {
  const customer = await portal.signIn(email)
  const service_id = anyOf(services)
  const path = `/api/v1/service/${service_id}`
  const bills = await ok(customer.get('/api/v1/invoice?sortBy=id&pageSize=100'))
  const unpaid = bills.filter((one) => one.is_payable).map((one) => one.id)
  const correction = { amount: '7.77', reason: 'Goodwill', refund_to: anyOf(['source', 'credit']) }
  const answer = await anyOf([
    () => customer.post(`${path}/resize`, { package_id: 1 + random(3) }),
    () => customer.post(`${path}/term`, { term: anyOf([1, 1, 12, 24]) }),
    () => customer.post(`${path}/addon`, { addon_id: 1, quantity: random(3) }),
    () => customer.post('/service-cancellation', { service_id }),
    () => addCard(customer, cards.declined).then(() => {}),
    () => addCard(customer).then(() => customer.post('/payment/new', { invoice_ids: unpaid })),
    () => refundInDashboard(customer, anyOf(bills).id),
    async () =>
      (await portal.signIn('staff')).post(`/api/v1/staff/invoice/${anyOf(bills).id}/credit-note`, correction),
    async () => {
      const bought = await customer.post('/api/v1/site/plan', await planOrder(portal.visitor()))
      if (bought.data) services.push(bought.data.service_id)
      return bought
    },
  ])()
  expect(answer?.status ?? 200).toBeLessThan(500)
}

const faults = {
  'gateway and ledger differ': `select 1 where (select sum(amount) from ledger_lines where account = 'gateway') <>
    (select sum(amount_minor - refunded_minor) from sandbox.charges where status in ('succeeded', 'refunded'))`,
  'credits and ledger differ': `select 1 where (select -sum(amount) from ledger_lines where account = 'customer_credit') <>
    (select coalesce(sum(remaining), 0) from credits where status in ('available', 'held'))`,
  'a refund is not paid': `select client_id from ledger_lines where account = 'refunds_payable' group by 1 having sum(amount) <> 0`,
  'an invoice and its status differ': `select invoices.id from invoices join ledger_lines on invoice_id = invoices.id
    where account = 'receivable' group by 1 having (sum(amount) > 0) <> (status = 'open') or sum(amount) < 0`,
  'an account is set aside': `select * from set_aside_accounts`,
  'a number is skipped': `select brand_id from invoices group by 1 having max(number) <> count(*)`,
  // Only a suspension may leave days between two periods.
  'periods overlap or leave a gap': `select * from (
      select period.service_id, period.period_start, lag(max(period_end)) over (
        partition by period.service_id order by period.period_start) + 1 as expected
      from billed_periods period join invoice_lines using (invoice_id, service_id) group by 1, 2) periods
    join services on services.id = service_id where not is_hourly
      and (periods.period_start < expected or periods.period_start > expected and resumed_on is null)`,
}

test(
  'random years, with lost answers and jobs cut off and repeated, bill each period once and agree with the gateway',
  { timeout: size * 60_000 },
  async () => {
    // The demo's own services would only slow it down.
    await portal.rows(`update services set auto_renew = false`)
    const counts = causeFaults()
    const kinds = [
      [{}, {}],
      [{ term: 12 }, { state: 'WA' }],
      [
        { label: 'mwp.medium', discountCode: 'WELCOME20' },
        { country: 'CA', state: 'QC' },
      ],
      [
        { term: 24, addonIds: [1] },
        { country: 'DE', state: '' },
      ],
    ]
    const people = []
    for (let index = 0; index < size; index++) {
      const [order, details] = kinds[index % kinds.length]
      const customer = await portal.customer({ details })
      people.push({ email: customer.user.email, services: [(await buyPlan(customer, order)).service_id] })
    }
    for (let turn = 0; turn < 10 * years; turn++) {
      await portal.wait({ days: 37 })
      for (let action = 0; action < size / 2; action++) await act(anyOf(people))
    }
    vi.restoreAllMocks()
    await portal.wait({ days: 2 })

    for (const [fault, query] of Object.entries(faults)) expect(await portal.rows(query), fault).toEqual([])
    const today = portal.demo.clock.now().toISOString().slice(0, 10)
    const behind = `select id from services where status = 'active' and auto_renew and next_bill_date <= '${today}'
      and id not in (select service_id from service_cancellations)`
    expect(await portal.rows(behind)).toEqual([])
    expect(Math.min(counts.charge, counts.cutOff)).toBeGreaterThan(20)
  },
)

// Francs are used by nobody in the demo, so each figure follows from the rows that these tests add.
import { expect, test } from 'vitest'
import { addDays, addMonths, dateOf } from '#shared/calendar.ts'
import { ok } from '#test/support/caller.ts'
import { usePortal } from '#test/support/portal.ts'
import { buyPlan } from '#test/support/shopping.ts'

const portal = usePortal()
const today = () => dateOf(portal.demo.clock.now())
const get = async (path: string, query = 'currency=CHF&from=2020-01-01&to=2020-04-30') =>
  (await portal.signIn('staff')).get(`/api/v1/staff/report/${path}?${query}`)
const sheet = async (name: string, query?: string) =>
  (await get(`${name}/csv`, query)).text.trim().split('\r\n')
const insert = async (query: string) => (await portal.rows(`${query} returning id`))[0].id
const client = (name: string) =>
  insert(`insert into clients (brand_id, name, currency, created_at) values (1, '${name}', 'CHF', now())`)

test("a customer's spending by month is that of their invoices, and nobody else's", async () => {
  const owner = await portal.signIn('owner')
  const { months } = await ok(owner.get('/api/v1/invoice/by-month'))
  const invoices = await ok(owner.get('/api/v1/invoice?pageSize=2000'))
  expect(months).toHaveLength(12)
  for (const { start, total } of months) {
    const counted = invoices.filter(
      ({ invoice_date, status }) =>
        invoice_date.startsWith(start.slice(0, 7)) && !/void|refunded/.test(status),
    )
    expect(Number(total)).toBeCloseTo(counted.reduce((sum, invoice) => sum + Number(invoice.total), 0))
  }
  expect(await ok((await portal.signIn('new')).get('/api/v1/invoice/by-month'))).toEqual({ months: [] })
})

test('recurring revenue and churn follow starts, upgrades and ends', async () => {
  const [stays, leaves] = [await client('Stays'), await client('Leaves')]
  const service = (
    owner,
    fee: number,
    term: number,
    start: string,
    end: string | null,
    status = 'cancelled',
  ) =>
    insert(`insert into services (client_id, brand_id, package_id, type, nickname, status, state, term, term_fee, currency,
      start_date, next_bill_date, period_start, period_term, period_fee, ended_on)
      values (${owner}, 1, 1, 'generic', 'Test', '${status}', 'stable', ${term}, ${fee}, 'CHF', '${start}', '2099-01-01',
      '${start}', ${term}, ${fee}, ${end && `'${end}'`})`)
  await service(stays, 12_000, 12, '2019-06-01', null, 'active')
  await service(stays, 500, 1, '2020-01-31', '2020-03-01')
  await service(stays, 9900, 1, '2020-01-10', null, 'pending')
  const upgraded = await service(leaves, 3000, 1, '2020-01-15', '2020-04-15')
  await portal.rows(`insert into monthly_fees values
    (${leaves}, ${upgraded}, '1970-01-01', 2000), (${leaves}, ${upgraded}, '2020-02-29', 3000)`)

  expect(await sheet('revenue')).toEqual([
    'month,opening,added,changed,lost,closing,services,currency',
    '2020-01,10.00,25.00,0.00,0.00,35.00,3,CHF',
    '2020-02,35.00,0.00,10.00,0.00,45.00,3,CHF',
    '2020-03,45.00,0.00,0.00,5.00,40.00,2,CHF',
    '2020-04,40.00,0.00,0.00,30.00,10.00,1,CHF',
  ])
  expect((await sheet('churn')).slice(1)).toEqual([
    '2020-01,1,1,0,0,0.00,0,CHF',
    '2020-02,2,0,0,0,0.00,0,CHF',
    '2020-03,2,0,0,0,5.00,11.11,CHF',
    '2020-04,2,0,1,50,30.00,75,CHF',
  ])
})

let number = 900_000
async function invoice(owner, { day, due = day, net, taxes = [], status = 'open' }) {
  const tax = taxes.reduce((sum, { amount }) => sum + amount, 0)
  const id =
    await insert(`insert into invoices (client_id, brand_id, number, full_id, description, status, invoice_date, due_date,
    currency, subtotal, tax, total, seller, bill_to, tax_treatment, taxes)
    values (${owner}, 1, ${++number}, 'T-${number}', '', '${status}', '${day}', '${due}', 'CHF', ${net}, ${tax}, ${net + tax},
    '{"name": "Seller"}', '{"country": "CA", "state": "QC"}', '${tax ? 'taxed' : 'exempt'}', '${JSON.stringify(taxes)}')`)
  await portal.rows(`with entry as (
    insert into ledger_entries (client_id, key, currency, created_at) values (${owner}, 'test:${id}', 'CHF', '${day}T23:59Z') returning id)
    insert into ledger_lines (client_id, entry_id, invoice_id, account, amount) select ${owner}, id, ${id}, account, amount
    from entry, (values ('receivable', ${net + tax}), ('revenue', ${-net}), ('tax', ${-tax})) line (account, amount) where amount <> 0`)
  return id
}

test('tax is shared among rates to the cent, and the ledger balances', async () => {
  const owner = await client('Taxed')
  const taxes = [
    { name: 'GST', rate_ppm: 50_000, amount: 500 },
    { name: 'QST', rate_ppm: 99_750, amount: 998 },
  ]
  await invoice(owner, { day: '2019-12-31', net: 700, status: 'paid' })
  const id = await invoice(owner, { day: '2020-01-31', net: 10_000, taxes, status: 'paid' })
  await invoice(owner, { day: '2020-04-30', net: 4000, status: 'paid' })
  await invoice(owner, { day: '2020-05-01', net: 900, status: 'paid' })
  await portal.rows(`insert into credit_notes (client_id, brand_id, invoice_id, number, full_id, reason, issue_date, subtotal, tax, total)
    values (${owner}, 1, ${id}, 900000, 'T-C1', '', '2020-02-01', 5000, 749, 5749)`)

  expect((await sheet('tax')).slice(1)).toEqual([
    'Seller,CA,QC,exempt,,0,40.00,0.00,CHF',
    'Seller,CA,QC,taxed,GST,5,50.00,2.50,CHF',
    'Seller,CA,QC,taxed,QST,9.975,50.00,4.99,CHF',
  ])
  expect(await ok(get('tax', 'currency=CHF&from=2020-02-01&to=2020-02-29'))).toMatchObject({
    net: '-50.00',
    tax: '-7.49',
    rates: [{ tax: '-2.50' }, { tax: '-4.99' }],
  })
  const ledger = await ok(get('ledger'))
  expect(ledger.accounts.map(Object.values)).toEqual([
    ['receivable', '7.00', '154.98', '0.00', '161.98'],
    ['revenue', '-7.00', '0.00', '140.00', '-147.00'],
    ['tax', '0.00', '0.00', '14.98', '-14.98'],
  ])
  expect(ledger.months.map(({ revenue }) => revenue)).toEqual(['100.00', '0.00', '0.00', '40.00'])
  const lines = await sheet('ledger')
  expect(lines).toHaveLength(6)
  expect(lines[1]).toBe(`2020-01-31,test:${id},receivable,${owner},T-900002,114.98,0.00,CHF`)
})

test('ageing puts each day in its band, and its CSV keeps a name from being a formula', async () => {
  const owner = await client('=1+1')
  for (const [index, days] of [-5, 0, 1, 30, 31, 60, 61, 90, 91].entries())
    await invoice(owner, { day: '2021-01-01', due: addDays(today(), -days), net: 100 * 2 ** index })
  const { total, bands, debtors } = await ok(get('ageing'))
  expect(bands.map(({ due }) => due)).toEqual(['3.00', '12.00', '48.00', '192.00', '256.00'])
  expect([total, debtors]).toEqual([
    '511.00',
    [{ id: owner, name: '=1+1', invoices: 9, days_overdue: 91, due: '511.00' }],
  ])
  expect((await sheet('ageing')).at(-1)).toContain(`,'=1+1,${addDays(today(), -91)},91,over-90,256.00,CHF`)
  await portal.rows(`update invoices set status = 'void' where client_id = ${owner}`)
})

test('a real purchase adds its fee, and a later price leaves the past as it was', async () => {
  const closing = async (to = today()) => Number((await ok(get('revenue', `to=${to}`))).months.at(-1).closing)
  const without = await closing()
  const { service_id } = await buyPlan(await portal.customer())
  await portal.settle()
  expect(await closing()).toBeCloseTo(without + 19)
  const [day, then] = [today(), await closing()]
  await portal.wait({ days: 1 })
  const before = await closing()
  await portal.rows(`update services set period_fee = 2900 where id = ${service_id}`)
  expect(await closing()).toBeCloseTo(before + 10)
  await portal.wait({ days: 1 })
  expect([await closing(day), await closing(addDays(day, 1))]).toEqual([then, expect.closeTo(before + 10)])
})

test("over the demo's year, the tax report agrees with the ledger", async () => {
  await ok(
    (await portal.signIn('staff')).post('/api/v1/staff/tax-rate', {
      country: 'US',
      state: 'OR',
      name: 'Test',
      rate: '7.25',
      first_day: today(),
    }),
  )
  const { invoice_id } = await buyPlan(await portal.customer())
  await portal.settle()
  await ok(
    (await portal.signIn('staff')).post(`/api/v1/staff/invoice/${invoice_id}/credit-note`, {
      amount: '10',
      reason: 'Test',
    }),
  )
  const query = `from=${addMonths(today(), -24)}`
  const [tax, { accounts }] = [await ok(get('tax', query)), await ok(get('ledger', query))]
  const booked = (name: string) => -Number(accounts.find(({ account }) => account === name).closing)
  expect([Number(tax.net), Number(tax.tax)]).toEqual([booked('revenue'), booked('tax')])
})

test.each([
  ['from=2020-02-01&to=2020-01-01', /Choose a day up to 2020-01-01/],
  ['from=2000-01-01', /at most 5 years/],
  ['to=2020-02-30', /YYYY-MM-DD/],
  ['currency=XXY', /currency code/],
])('%s is refused', async (query, message) => {
  expect(await get('revenue', query)).toMatchObject({ status: 422, text: expect.stringMatching(message) })
})

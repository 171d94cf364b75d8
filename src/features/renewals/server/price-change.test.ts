import { expect, test } from 'vitest'
import { applyTax } from '#features/tax/server/index.ts'
import { sum } from '#shared/money.ts'
import { priceResize } from './price-change.ts'
import { pricePeriods } from './price-periods.ts'

const monthly = (fee: number, changes = {}) =>
  ({
    id: 1,
    nickname: 'Shop',
    package_name: 'Old',
    term: 1,
    period_term: 1,
    term_fee: fee,
    period_fee: fee,
    start_date: '2031-04-01',
    period_start: '2031-04-01',
    next_bill_date: '2031-05-01',
    addons: [],
    discount: null,
    ...changes,
  }) as never
const plan = (monthly_fee: number, annual_fee = 0) =>
  ({ id: 2, name: 'New', monthly_fee, annual_fee }) as never
const due = ({ lines }: { lines: { total: number }[] }) => sum(lines.map((line) => line.total))

test('a year of 120 bought for 96 and upgraded on its first day to 240 costs 144', () => {
  const yearly = monthly(12_000, {
    term: 12,
    period_term: 12,
    period_fee: 9600,
    next_bill_date: '2032-04-01',
  })
  expect(due(priceResize(yearly, plan(0, 24_000), '2031-04-01'))).toBe(14_400)
})

test('moving down costs nothing after a discount that made the dearer plan the cheaper', () => {
  expect(due(priceResize(monthly(6000, { period_fee: 1000 }), plan(3000), '2031-04-11'))).toBe(0)
})

test('a second upgrade in one period credits the first', () => {
  const first = priceResize(monthly(3000), plan(6000), '2031-04-11')
  expect([due(first), due(priceResize(first.after, plan(9000), '2031-04-16'))]).toEqual([2000, 1500])
})

test('an upgrade leaves add-ons out of its price', () => {
  const addons = [{ name: 'Extra', quantity: 1, term_fee: 1400, period_fee: 1400 }]
  expect(due(priceResize(monthly(600, { addons }), plan(1200), '2031-04-16'))).toBe(300)
})

test('a term keeps its anchor day through a short month', () => {
  const service = monthly(100, { start_date: '2031-01-31', next_bill_date: '2031-02-28' })
  expect(pricePeriods(service, '2031-04-30').periods.map((one) => one.period_start)).toEqual([
    '2031-02-28',
    '2031-03-31',
    '2031-04-30',
  ])
})

test.each([
  ['2031-04-30T00:00:00Z', 240],
  ['2031-04-01T00:00:00Z', 6720],
])('hours since %s cost %i, and never more than the month', (since, total) => {
  const service = monthly(6720, { is_hourly: true, period_hours: 0, running_since: new Date(since) })
  expect(due(pricePeriods(service, '2031-05-01'))).toBe(total)
})

test.each([
  [3 * 93 - 100, [200_000], false, { total: 215 }],
  [10_000, [50_000, 99_750], false, { total: 11_498 }],
  [5 * 499, [190_000], true, { total: 2495, tax: 398 }],
])('%i with taxes of %j per million', (amount, rates, inclusive, totals) => {
  expect(
    applyTax(amount, { inclusive, rates: rates.map((rate_ppm) => ({ name: 'Tax', rate_ppm })) }),
  ).toMatchObject(totals)
})

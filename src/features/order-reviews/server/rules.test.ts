import { expect, test } from 'vitest'
import { defaultRules, reasonsToHold } from './rules.ts'

const rules = {
  ...defaultRules,
  largest_orders: { USD: '100.00' },
  countries: ['AQ'],
  email_domains: ['spam.example'],
  unverified_email: true,
}
const plain = {
  total: 10_000,
  currency: 'USD',
  country: 'US',
  email: 'a@not-spam.example',
  verified: true,
  purchases: 9,
  declines: 4,
  days_since_first_payment: null,
  last_review: null,
}

test.each([
  [{}, 0],
  [{ total: 10_001 }, 1],
  [{ total: 10_001, currency: 'JPY' }, 0],
  [{ purchases: 10, declines: 5 }, 2],
  [{ country: 'AQ', email: 'a@mail.spam.example', verified: false }, 3],
  [{ country: 'AQ', total: 10_001, last_review: 'approved' }, 1],
  [{ country: 'AQ', days_since_first_payment: 59 }, 1],
  [{ country: 'AQ', days_since_first_payment: 60 }, 0],
  [{ last_review: 'rejected', days_since_first_payment: 400 }, 1],
  [{ last_review: 'pending' }, 1],
])('%j gives %i reasons to hold an order', (facts, count) => {
  expect(reasonsToHold(rules, { ...plain, ...facts })).toHaveLength(count)
})

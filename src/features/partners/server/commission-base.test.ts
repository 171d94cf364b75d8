import { expect, test } from 'vitest'
import { commissionBases } from './commission-base.ts'

const two = (credited = 0) => [
  { billed: 3000, credited },
  { billed: 1000, credited: 0 },
]

test.each([
  ['tax earns nothing', 0, two(), [3000, 1000]],
  ['a refund of one service leaves the other alone', 0, two(3600), [0, 1000]],
  ['a general refund is shared out', 2400, two(), [1500, 500]],
  ['what is all taken back earns nothing', 4800, two(1200), [0, 0]],
])('%s', (_, unpaid, services, bases) => {
  expect(commissionBases({ subtotal: 4000, total: 4800, unpaid, services })).toEqual(bases)
})

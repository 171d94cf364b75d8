import { expect, test } from 'vitest'
import { beyondAllowance } from './beyond-allowance.ts'

test.each([
  ['use within the allowance is free', 'sum', '60/100 40/100', 0],
  ['use past it is charged', 'sum', '60/100 50/100 5/100', 15],
  ['an upgrade forgives nothing', 'sum', '110/100 10/200', 10],
  ['what was charged before an upgrade is not charged again', 'sum', '110/100 100/200', 10],
  ['a downgrade charges only what comes after it', 'sum', '150/200 10/100', 10],
  ['a peak is the worst day against its own allowance', 'peak', '130/100 190/200 120/100', 30],
] as const)('%s', (_, aggregation, days, expected) => {
  const readings = days.split(' ').map((day) => day.split('/').map(Number))
  expect(
    beyondAllowance(
      aggregation,
      readings.map(([quantity, allowed]) => ({ quantity, allowed })),
    ),
  ).toBe(expected)
})

import { expect, test } from 'vitest'
import { replansForEachRole } from './server-driver.ts'

test('queries are prepared only on a server that plans them anew for another role', () => {
  expect([0, 140_020, 150_008, 160_004, 170_000].filter(replansForEachRole)).toEqual([])
  expect([150_009, 150_020, 160_005, 170_001, 180_000].every(replansForEachRole)).toBe(true)
})

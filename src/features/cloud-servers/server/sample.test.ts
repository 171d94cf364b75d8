import { expect, test } from 'vitest'
import { sampleBetween } from './sample.ts'

const reading = (sent, cpuSeconds, cpuShare = null) => ({
  id: 1,
  cpuSeconds,
  cpuShare,
  diskRead: 0,
  diskWritten: 0,
  received: 0,
  sent,
})

test.each([
  ['between two readings', reading(100, 10), reading(350, 160), { sent: 250, cpu: 0.25 }],
  ['since a start', null, reading(350, 60), { sent: 350, cpu: 0.1 }],
  ['across a restart that nobody saw', reading(900, 500), reading(40, 6), { sent: 40, cpu: 0.01 }],
  ['on a host that tells a share', reading(1, null, 0.9), reading(2, null, 0.5), { sent: 1, cpu: 0.5 }],
])('use %s', (_name, before, now, sample) => {
  expect(sampleBetween(before, now, 300, 2)).toMatchObject(sample)
})

import { expect, test } from 'vitest'
import { readAddresses } from './read-addresses.ts'

test.each([
  [' 192.0.2.1 # a bot', '192.0.2.1', ['192.0.2.1/32']],
  ['"192.0.2.1"\r\n', '192.0.2.1', ['192.0.2.1/32']],
  ['192.0.2.77/24', '192.0.2.0/24', ['192.0.2.0/24']],
  ['192.0.*.*', '192.0.0.0/16', ['192.0.0.0/16']],
  ['192.0.2.3 – 192.0.2.8', '192.0.2.3-192.0.2.8', ['192.0.2.3/32', '192.0.2.4/30', '192.0.2.8/32']],
  ['192.0.2.4-7', '192.0.2.4/30', ['192.0.2.4/30']],
  ['::ffff:192.0.2.1', '192.0.2.1', ['192.0.2.1/32']],
  ['[2001:0DB8::1]', '2001:db8::1', ['2001:db8::1/128']],
  ['2001:db8::1-2001:db8::3', '2001:db8::1-2001:db8::3', ['2001:db8::1/128', '2001:db8::2/127']],
])('%s is read as %s', (text, address, networks) => {
  expect(readAddresses(text)).toEqual([{ address, networks }])
})

test.each([
  ['all', 'is not an address'],
  ['010.0.0.1', 'is not an address'],
  ['0.0.0.0/0', 'wider than a /8'],
  ['192.0.2.1/33', 'longer than 32'],
  ['192.0.2.9-192.0.2.1', 'ends before'],
  ['192.0.2.1-2001:db8::1', 'mixes'],
  ['# nothing', 'at least one'],
])('%s is refused', (text, fault) => {
  expect(() => readAddresses(text)).toThrow(
    expect.objectContaining({ fields: { address: expect.stringContaining(fault) } }),
  )
})

import { expect, test } from 'vitest'
import { chooseAddress } from './browser-gate.ts'

// Only the decision is tested here. Nothing is looked up or connected to.
const rules = { domains: ['shop.example'], webPorts: [80, 443], isOnline: true }
const choose = (addresses: string[], port = 443, given = rules) =>
  chooseAddress(given, 'other.example', port, () => Promise.resolve(addresses))
const PUBLIC = '93.184.215.14'

test('the site’s own name leads to this host, on its web ports alone', async () => {
  expect(await chooseAddress(rules, 'shop.example', 443)).toBe('127.0.0.1')
  expect(await chooseAddress(rules, 'shop.example', 3306)).toBeUndefined()
})

test('a public address is allowed on the web’s ports, unless the host is local', async () => {
  expect(await choose([PUBLIC])).toBe(PUBLIC)
  expect(await choose([PUBLIC], 25)).toBeUndefined()
  expect(await choose([PUBLIC], 443, { ...rules, isOnline: false })).toBeUndefined()
})

test.each(
  '127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.9 192.168.1.9 100.64.0.9 169.254.7.7 ::1 fd12::9 fe80::9 ::ffff:10.1.2.3 64:ff9b::a01:203 2002:a01:203::'.split(
    ' ',
  ),
)('a name that has %s among its addresses is refused', async (address) =>
  expect(await choose([PUBLIC, address])).toBeUndefined(),
)

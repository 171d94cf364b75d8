import { expect, test } from 'vitest'
import { explainDomain } from './explain-domain.ts'

const [here, ours, theirs] = ['192.0.2.1', ['ns1.host.example'], ['ns.other.example']]

test.each([
  ['reaches_site', 'no_zone', [here], theirs, 'leads to this site'],
  ['no_answer', 'present', null, null, 'no usable answer'],
  ['not_registered', 'present', [], [], 'does not know shop.example'],
  ['not_delegated', 'present', ['192.0.2.9'], theirs, 'set its name servers to ns1.host.example'],
  ['not_spread', 'present', [], ours, 'has not caught up'],
  ['no_record', 'missing', [], ours, 'Add an A record for 192.0.2.1 in your zone here'],
  ['elsewhere', 'no_zone', ['192.0.2.9'], theirs, 'at your DNS provider (ns.other.example)'],
  ['partly_elsewhere', 'conflict', [here, '2001:db8::9'], ours, 'Remove the records for 2001:db8::9'],
])('%s', (verdict, status, addresses, nameservers, words) => {
  const needed = { host: 'www.shop.example', type: 'A', target: here, zone: null, status, conflicts: [] }
  const found = { addresses, nameservers, ours, zone: 'shop.example' }
  expect(explainDomain(needed, found, { suspended: false, http_status: 200 })).toMatchObject({
    verdict,
    is_live: verdict === 'reaches_site',
    explanation: expect.stringContaining(words),
  })
})

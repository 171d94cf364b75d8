import { expect, test } from 'vitest'
import { hostLayout } from './layout.ts'
import { nginxConfig, quote, virtualHost } from './nginx-config.ts'

const settings = {
  workFolder: '/my host/nginx',
  addresses: ['127.0.0.1'],
  httpPort: 8080,
  httpsPort: 8443,
  workers: 2,
  isolated: true,
}
const site = {
  state: {
    key: 'sabc123',
    domains: ['a.example', 'b.example', 'a.example'],
    php: { version: '8.2', workers: 3 },
    databases: [],
    databaseUsers: [],
  },
  account: { uid: 40_000, gid: 40_000 },
  paths: hostLayout('/my host').site('sabc123'),
}

test.each([
  ['a b; c {', '"a b; c {"'],
  ['say "hi"', '"say \\"hi\\""'],
  ['ends in \\', '"ends in \\\\"'],
])('%j stays one value', (text, quoted) => {
  expect(quote(text)).toBe(quoted)
})

test.each(['$host', 'a\nb', 'a\0b'])('%j, which nginx cannot take as text, is rejected', (text) => {
  expect(() => quote(text)).toThrow('Cannot write')
})

test('a virtual host names each domain once and quotes its paths', () => {
  const text = virtualHost(site, settings)
  expect(text).toContain('server_name "a.example" "b.example";')
  expect(text).toContain('root "/my host/sites/sabc123/public";')
  expect(text).toContain('disable_symlinks if_not_owner "from=/my host/sites/sabc123";')
})

test('where all sites have one owner, no link is followed and no user is set', () => {
  const shared = { ...settings, isolated: false }
  const text = nginxConfig(shared, [virtualHost(site, shared)])
  expect(text).toContain('disable_symlinks on ')
  expect(text).not.toMatch(/^user /m)
})

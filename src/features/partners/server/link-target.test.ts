import { expect, test } from 'vitest'
import { ownTarget, targetUrl } from './link-target.ts'

const sites = { portal: 'https://my.host.example', hosts: ['www.host.example'] }

test.each([
  ['', '/shop'],
  ['/shop?term=12', '/shop?term=12'],
  ['https://MY.host.example/signup', '/signup'],
  ['www.host.example/wordpress#plans', 'https://www.host.example/wordpress#plans'],
  ['http://www.host.example', 'https://www.host.example/'],
  ['https://my.host.example//other.example', '/other.example'],
])('%j leads to %s', (typed, stored) => expect(ownTarget(typed, sites)).toBe(stored))

test.each([
  'https://other.example',
  '//other.example',
  '/\\other.example',
  'https://www.host.example.other.example',
  'https://www.host.example@other.example',
  'https://shop.www.host.example',
  'https://www.host.example:8443',
  'javascript:alert(1)',
  'ftp://www.host.example',
  '/r/another-link',
])('%s is not the brand’s', (typed) => expect(ownTarget(typed, sites)).toBeUndefined())

test('a link to a site that the brand gave up leads to the shop', () => {
  expect(targetUrl('https://old.host.example/', sites)).toBe('https://my.host.example/shop')
})

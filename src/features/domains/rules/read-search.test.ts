import { expect, test } from 'vitest'
import { readSearch } from './read-search.ts'

test.each([
  ['Bakery', 'bakery', undefined],
  [' Anna’s Bread & Cakes ', 'annasbreadcakes', undefined],
  ['HTTPS://www.Bakery.com/menu?a=1&b=@2', 'bakery', 'com'],
  ['shop.bakery.co.uk.', 'bakery', 'co.uk'],
  ['<anna@bakery.org>', 'bakery', 'org'],
  ['bakery.uk.com', 'bakery', 'uk.com'],
  ['Bücher.de', 'xn--bcher-kva', 'de'],
  ['Bu\u0308cher', 'xn--bcher-kva', undefined],
  ['ｂａｋｅｒｙ。ｃｏｍ', 'bakery', 'com'],
  ['пример.рф', 'xn--e1afmkfd', 'xn--p1ai'],
])('%s is read as %s', (typed, label, tld) => {
  expect(readSearch(typed, ['com', 'uk.com'])).toEqual({ label, tld })
})

test.each(['', '.com', '-a.com', 'a_b', 'ab--c.com', 'a'.repeat(64), '192.0.2.1'])(
  '%s is no name',
  (typed) => {
    expect(readSearch(typed, ['com'])).toBeUndefined()
  },
)

import { PNG } from 'pngjs'
import { expect, test } from 'vitest'
import { compareVersions } from '#shared/site-care.ts'
import { offerFor } from './choose-updates.ts'
import { comparePictures } from './compare-pictures.ts'
import { judgePages } from './judge-pages.ts'

const visit = (status: number, ...texts: string[]) => [
  {
    path: '/',
    status,
    pictures: [],
    errors: texts.map((text) => ({ text, isFatal: text.startsWith('Fatal') })),
  },
]

test.each([
  ['an old warning on a new line', visit(200, 'Warning: x in a.php on line 9'), 'passed'],
  ['a new warning', visit(200, 'Warning: y in a.php on line 1'), 'held'],
  ['a fatal error after the page was sent', visit(200, 'Fatal error: z'), 'failed'],
  ['a page that is gone', visit(404), 'failed'],
])('%s', (_, after, status) => {
  expect(judgePages(visit(200, 'Warning: x in a.php on line 1'), after, []).status).toBe(status)
})

function white(height: number) {
  const picture = new PNG({ width: 10, height })
  picture.data.fill(255)
  return PNG.sync.write(picture)
}

test('a page that lost its lower half differs by half, unless that is ignored', async () => {
  expect((await comparePictures(white(20), white(10), [])).score).toBe(50)
  const ignored = [{ left: 0, top: 10, width: 99, height: 99 }]
  expect(await comparePictures(white(20), white(10), ignored)).toEqual({ height: 20, score: 0, mask: null })
  await expect(comparePictures(white(20), white(4001), [])).rejects.toThrow('cannot be compared')
})

test('versions are in order, and minor releases stay on their branch', () => {
  const ordered = ['1.9', '1.10-beta2', '1.10-beta10', '1.10', '1.10.1', '2']
  expect(ordered.toReversed().sort(compareVersions)).toEqual(ordered)
  const offers = ['6.10', '6.1.9'].map((version) => ({ version, url: '', obstacle: null }))
  const core = { kind: 'core', slug: 'wordpress', name: '', version: '6.1', offers } as const
  expect([offerFor(core, { core: 'minor' }), offerFor(core, { core: 'all' })]).toEqual(offers.toReversed())
})

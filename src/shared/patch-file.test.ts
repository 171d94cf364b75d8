import { expect, test } from 'vitest'
import { bareDiff, changed, readPatch, stateOf } from './patch-file.ts'

const hunk = '@@ -1,3 +1,3 @@\n one\n-two\n+2\n \n'
const git = `diff --git a/app/A.php b/app/A.php\nindex 1..2 100644\n--- a/app/A.php\n+++ b/app/A.php\n${hunk}`
const read = (text: string) => readPatch(bareDiff(text))

test.each([
  ['from git', git],
  ['saved on Windows', `\uFEFF${git.replaceAll('\n', '\r\n')}`],
  ['with spaces trimmed from its lines', git.replace(/ +$/gm, '')],
  ['with empty lines after it', `${git}\n\n`],
  ['as a mail', `From 1 Mon\nSubject: Fix\n\n---\n app/A.php | 2\n\n${git}-- \n2.39.5\n\n`],
  ['from diff -u', `--- app/A.php.orig\t2020-01-01\n+++ app/A.php\t2020-01-02\n${hunk}`],
  [
    'for Magento 1',
    `#!/bin/bash\ndiff x y\nexit 0\n\n__PATCHFILE_FOLLOWS__\n${git.replace(/ [ab]\//g, ' ')}`,
  ],
])('a patch %s is read', (_, text) => {
  expect(read(text).map((change) => [change.path, changed('one\ntwo\n\n', change)])).toEqual([
    ['app/A.php', 'one\n2\n\n'],
  ])
})

test('a line of spaces after a patch is no part of it', () => {
  const [change] = read('--- a/f\n+++ b/f\n@@ -1 +1 @@\n-one\n+two \n\n   \n')
  expect(changed('one\n', change)).toBe('two \n')
})

test.each([
  ['some words', 'no unified diff'],
  [git.replaceAll('app/', '../'), 'not a plain path'],
  [git.replaceAll(/[ab]\/app/g, '/app'), 'not a plain path'],
  [git + git, 'twice'],
  [git.replace('+2\n', ''), 'damaged'],
  [`${git}GIT binary patch\n`, 'binary'],
])('%j is refused', (text, fault) => {
  expect(() => read(text)).toThrow(fault)
})

test('lines at a file’s end are neither added twice nor taken for removed', () => {
  const [adds] = read('--- a/f\n+++ b/f\n@@ -1 +1,2 @@\n one\n+two\n')
  const [removes] = read('--- a/f\n+++ b/f\n@@ -1,2 +1 @@\n one\n-two\n')
  expect(['one\n', 'one\ntwo\n'].flatMap((text) => [stateOf(text, adds), stateOf(text, removes)])).toEqual([
    'missing',
    'applied',
    'applied',
    'missing',
  ])
})

test.each([
  ['changes a line', '@@ -1,3 +1,3 @@\n {\n-old\n+new\n }\n', '{\nold\n}\n', '{\nnew\n}\n'],
  ['adds a line', '@@ -1,2 +1,3 @@\n {\n+check\n }\n', '{\n}\n', '{\ncheck\n}\n'],
])('a patch that %s is not misled by a like passage further down', (_, lines, before, after) => {
  const [change] = read(`--- a/f\n+++ b/f\n${lines}`)
  expect([stateOf(`${before}\n${after}`, change), stateOf(`${after}\n${before}`, change)]).toEqual([
    'missing',
    'applied',
  ])
})

test('a line number that no file reaches is refused, and not searched for', () => {
  expect(() => readPatch(`--- a/x\n+++ b/x\n@@ -${'9'.repeat(30)},1 +1,1 @@\n-a\n+b\n`)).toThrow('damaged')
})

import { expect, test } from 'vitest'
import { mailRules } from './mail-rules.ts'
import type { MessageFilter } from './milter.ts'
import { readSubmission } from './sendmail.ts'

function site(key: string, domain: string, aliases: Record<string, string[]> = {}, localDelivery = true) {
  const boxes = [{ id: 1, name: 'ann', passwordHash: '', quotaBytes: null }]
  const list = Object.entries(aliases).map(([name, members]) => ({ name, members }))
  const mail = {
    domain,
    localDelivery,
    recipientsPerHour: 3,
    signingKey: '',
    boxes,
    aliases: list,
    responders: [],
  }
  return { key, domains: [domain], mail }
}

function host(sites: ReturnType<typeof site>[], now = () => 0) {
  return mailRules({ sites: () => sites, local: false, isFull: () => Promise.resolve(false), now })
}

async function send(filter: MessageFilter, from: string, to: string) {
  const refusal = filter.sender(from) ?? (await filter.recipient(to))
  filter.header('From', from)
  return refusal ?? filter.end()
}

const login = 'ann@sbakery.mailbox.invalid'

test('a domain that a customer typed takes no other site’s mail, sent or forwarded', async () => {
  const rules = host([
    site('sbakery', 'bakery.example', { pay: ['ann@bank.example'] }),
    site('sother1', 'bank.example'),
  ])
  expect(await send(rules.submitted(login), 'ann@bakery.example', 'ann@bank.example')).toEqual([
    'ann@bank.example',
  ])
  expect(await send(rules.incoming(), 'x@bank.example', 'pay@bakery.example')).toEqual(['ann@bank.example'])
})

test('with local delivery off, a site’s own mail follows its MX records', async () => {
  const rules = host([site('sbakery', 'bakery.example', {}, false)])
  expect(await send(rules.fromPhp('sbakery'), 'ann@bakery.example', 'ann@bakery.example')).toEqual([
    'ann@bakery.example',
  ])
})

test('aliases that name each other end, and reach each box once', async () => {
  const aliases = {
    a: ['b@bakery.example', 'ann@bakery.example'],
    b: ['a@bakery.example', 'ann+b@bakery.example'],
  }
  const rules = host([site('sbakery', 'bakery.example', aliases)])
  expect(await send(rules.incoming(), 'x@far.example', 'a@bakery.example')).toEqual([login])
})

test('a site that has used its hour waits, and forwarded mail does not count against it', async () => {
  let time = 0
  const rules = host([site('sbakery', 'bakery.example', { out: ['x@far.example'] })], () => time)
  const next = () => send(rules.submitted(login), 'ann@bakery.example', 'x@far.example')
  await send(rules.incoming(), 'y@far.example', 'out@bakery.example')
  for (let count = 0; count < 3; count++) expect(await next()).toEqual(['x@far.example'])
  expect(await next()).toMatch(/^450/)
  time = 3_600_001
  expect(await next()).toEqual(['x@far.example'])
})

test.each([
  ['-t\nTo: A <a@x.example>,\r\n b@x.example\r\nBcc: c@x.example', 'own@y.example', 3, 2],
  ['-t\0-fbounce@y.example\nTo: a@x.example\nFrom: me@y.example', 'bounce@y.example', 1, 2],
  ['-i\0-f\0<>\0--\0a@x.example\nFrom: me@y.example\nTo: b@x.example', '', 1, 2],
])('sendmail’s arguments and header give the envelope: %j', (text, sender, recipients, lines) => {
  const read = readSubmission(text, 'own@y.example')
  expect([read.sender, read.recipients.length, read.header.length]).toEqual([sender, recipients, lines])
})

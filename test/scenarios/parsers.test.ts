// Damages good input at random. A parser may answer, or refuse with a reason, and nothing else.
import { generateKeyPairSync } from 'node:crypto'
import fc from 'fast-check'
import sshpk from 'sshpk'
import { expect, test } from 'vitest'
import { readRequest as readLogLine, timeOf } from '#agent/logs/log-lines.ts'
import { readCertificate } from '#features/certificates/server/rules/read-certificate.ts'
import { createRequest, readRequest } from '#features/certificates/server/rules/signing-request.ts'
import { unquotePasted } from '#features/dns/rules/quoted-text.ts'
import { readRecord } from '#features/dns/rules/read-record.ts'
import { readZoneFile } from '#features/dns/rules/read-zone-file.ts'
import { readSearch } from '#features/domains/rules/read-search.ts'
import { readBoxes, readForwarders } from '#features/imports/server/cpanel/addresses.ts'
import { readUsers } from '#features/imports/server/cpanel/databases.ts'
import { readText, readTime } from '#features/imports/server/whmcs/text.ts'
import { readAddresses } from '#features/safe-harbor/server/read-addresses.ts'
import { splitAddresses } from '#features/site-mail/addresses.ts'
import { readPublicKey } from '#features/ssh-keys/server/read-public-key.ts'
import { readMail } from '#features/ticket-mail/server/read-mail.ts'
import { ApiError } from '#shared/api/errors.ts'
import { readDomain } from '#shared/domain-name.ts'
import { readIp } from '#shared/ip-address.ts'
import { toMinor } from '#shared/money.ts'
import { bareDiff, readPatch, stateOf, UnusablePatch } from '#shared/patch-file.ts'
import { makeCertificate } from '#test/support/certificates.ts'
import { isThorough } from '#test/support/thorough.ts'

const numRuns = isThorough ? 20_000 : 100
const zone = { domain: 'example.com', ttl: 3600 }
const { crt, key } = await makeCertificate('example.com', { names: ['example.com', '192.0.2.1'] })
const { csr } = await createRequest({ domain: 'example.com', alt_names: [], key_type: 'ecdsa-256' })
const sshKey = sshpk.parseKey(
  generateKeyPairSync('ed25519').publicKey.export({ type: 'spki', format: 'pem' }),
)
const record = (type: string) => (target: string) => readRecord({ type, host: '_sip._tcp', target }, zone)

const parsers: [string, string, (text: string) => unknown][] = [
  [
    'a zone file',
    '$ORIGIN example.com.\n$TTL 1h\n@ IN SOA a. b. ( 1 2 3 4 5 )\nwww 60 A 192.0.2.1 ; note\n TXT "a\\"b" "\\065"\n@ MX 10 mail\n',
    (text) => readZoneFile(text, zone),
  ],
  ['a CAA record', '0 issue "letsencrypt.org"', record('CAA')],
  ['an SRV record', '10 5 5060 sip.example.com.', record('SRV')],
  ['a pasted TXT value', '"v=spf1 \\"a\\" \\195\\169" "-all"', unquotePasted],
  ['a certificate with its key', crt + key, (text) => readCertificate({ crt: text })],
  ['a signing request', csr, readRequest],
  ['an SSH key', `${sshKey.toString('ssh')}\n`, readPublicKey],
  [
    'a mail',
    'From: A <a@example.com>\r\nContent-Type: multipart/mixed; boundary=b\r\n\r\n--b\r\nContent-Type: text/html; charset=latin1\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n<p>Caf=E9</p>On Monday A wrote:<blockquote>x</blockquote>\r\n--b\r\nContent-Disposition: attachment; filename="a.txt"\r\n\r\nx\r\n--b--',
    (text) => readMail(Buffer.from(text)),
  ],
  [
    'a line of a log',
    '192.0.2.1 - - [2030-01-15T10:00:00+00:00] "GET / HTTP/1.1" 200 512 "-" "curl" 0.012 HIT',
    (text) => [readLogLine(text), timeOf(text)],
  ],
  [
    'a domain',
    'https://WWW.Bücher.example./path',
    (text) => [readDomain(text), readSearch(text, ['com', 'co.uk'])],
  ],
  ['an IP address', '[2001:db8::ffff:192.0.2.1]', readIp],
  ['an amount', '1 234,50', (text) => toMinor(text, 'EUR')],
  ['a list of addresses', '"Doe, J" <j@example.com>; k@example.com', splitAddresses],
  ['a blacklist', '203.0.113.5-9, 198.51.100.*\n2001:db8::/48 2001:db8::1-2001:db8::f', readAddresses],
  [
    'a patch',
    '--- a/x.php\n+++ b/x.php\n@@ -1,2 +1,2 @@\n <?php\n-a\n+b\n',
    (text) => readPatch(bareDiff(text)).map((change) => stateOf('<?php\na\n', change)),
  ],
  [
    'a value from WHMCS',
    '2020-02-29 10:00:00 Caf&eacute; Ã©',
    (text) => [readText(text), readTime(text)?.toISOString()],
  ],
  [
    "a cPanel account's addresses and grants",
    "ann:$6$salt$hash:1\nsales@a.example: ann@a.example, \"|/bin/x\"\nGRANT ALL ON `a\\_%`.* TO 'a'@'localhost';",
    (text) => {
      const paths = [
        'homedir/etc/a.example/shadow',
        'homedir/etc/a.example/quota',
        'va/a.example',
        'mysql.sql',
      ]
      const texts = new Map(paths.map((path) => [path, text]))
      const survey = { texts, settings: texts, dumps: new Map([['a_wp', {}]]) }
      return [readBoxes(survey), readForwarders(survey), readUsers(survey)]
    },
  ],
]

const insertion = fc.oneof(
  fc.constantFrom('', 'A', '0', '/', '\n', '"', '\\', '(', ' ', '\0', '9'.repeat(30)),
  fc.string({ unit: 'binary', maxLength: 4 }),
)
const edits = fc.array(
  fc.record({ at: fc.nat(), cut: fc.constantFrom(0, 1, 1, 1, 4, 1000), put: insertion }),
  { minLength: 1, maxLength: 3 },
)

test.each(parsers)('%s, damaged', { timeout: 600_000 }, async (_, sample, parse) => {
  await parse(sample)
  await fc.assert(
    fc.asyncProperty(edits, async (changes) => {
      const text = changes.reduce((whole, { at, cut, put }) => {
        const place = at % (whole.length + 1)
        return whole.slice(0, place) + put + whole.slice(place + cut)
      }, sample)
      try {
        await parse(text)
      } catch (error) {
        if (!(error instanceof UnusablePatch)) expect(error).toBeInstanceOf(ApiError)
      }
    }),
    { seed: 12, numRuns },
  )
})

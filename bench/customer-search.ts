// Times the staff's customer search over 100,000 accounts, each with a holder, a DNS zone and an invoice.
// Usage: DATABASE_URL=<an empty database> npx tsx bench/customer-search.ts
import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { sql } from 'kysely'
import { Closer } from '#app/closer.ts'
import { readConfig } from '#app/config.ts'
import { demoEmails, demoPassword } from '#app/demo/logins.ts'
import { openDemo } from '#app/demo/open-demo.ts'

const accounts = 100_000
const rounds = 21
const searches = [
  'smith',
  'Maria Novak',
  'ma',
  'example',
  'user54321@mail1.example',
  'shop7777.example',
  'B-154321',
  '54321',
  'nobody at all',
  '',
]

const data = await mkdtemp(join(tmpdir(), 'porthole-bench-'))
const closer = new Closer()
closer.add(() => rm(data, { recursive: true, force: true }))
try {
  const { platform, server, worker } = await openDemo(readConfig('demo', process.env, { data }), closer)
  await worker.stop()
  const { db } = platform.database
  await sql`
    with people as (
      select n, ('{Maria,James,Wei,Aisha,Olga,Pedro,Sara}'::text[])[n % 7 + 1] as first_name,
        ('{Smith,Novak,Chen,Okafor,Silva,Meyer,Rossi,Khan,Sato,Dubois,Berg}'::text[])[n % 11 + 1] as last_name
      from generate_series(1001, 1000 + ${accounts}::integer) n),
    added as (
      insert into clients (id, brand_id, name, currency, created_at) overriding system value
      select n, 1, last_name || ' ' || left(md5(n::text), 6), 'USD', now() from people),
    logins as (
      insert into users (id, email, password_hash, first_name, last_name, created_at) overriding system value
      select n, 'user' || n || '@mail' || n % 20 || '.example', '', first_name, last_name, now() from people),
    holders as (insert into memberships (client_id, user_id, is_owner, created_at) select n, n, true, now() from people),
    zones as (
      insert into dns_zones (client_id, domain, registered_domain, contact, ttl, serial, created_at)
      select n, 'shop' || n || '.example', 'shop' || n || '.example', '', 3600, 1, now() from people)
    insert into invoices (client_id, brand_id, number, full_id, description, status, invoice_date, due_date, currency,
      subtotal, tax, total, seller, bill_to)
    select n, 1, 100000 + n, 'B-' || 100000 + n, '', 'paid', now(), now(), 'USD', 0, 0, 0, '{}', '{}' from people`.execute(
    db,
  )
  await sql`vacuum analyze`.execute(db)

  const payload = { username: demoEmails.staff, password: demoPassword }
  const login = await server.inject({ method: 'POST', url: '/user/login', payload })
  const headers = { authorization: String(login.headers.authorization) }
  for (const text of searches) {
    const times = []
    let found
    for (let round = 0; round < rounds; round++) {
      const start = performance.now()
      const reply = await server.inject({
        url: '/api/v1/staff/client',
        query: { 'match[text]': text },
        headers,
      })
      times.push(Math.round(performance.now() - start))
      found = reply.headers['content-range'] ?? reply.body
    }
    times.sort((one, other) => one - other)
    console.log({ text, found, medianMs: times[rounds >> 1], slowestMs: times.at(-1) })
  }
} finally {
  await closer.close()
}

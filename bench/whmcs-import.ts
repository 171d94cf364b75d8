// Imports a WHMCS-shaped MariaDB, compares each client's balances, cuts over, and runs the renewals that are due.
// Usage: npx tsx bench/whmcs-import.ts [clients]. It starts its own MariaDB and PostgreSQL.
import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { hashSync } from 'bcrypt'
import { sql } from 'kysely'
import { Closer } from '#app/closer.ts'
import { readConfig } from '#app/config.ts'
import { demoEmails, demoPassword } from '#app/demo/logins.ts'
import { openDemo } from '#app/demo/open-demo.ts'
import { runSchema } from '#features/imports/contract.ts'
import { addDays, addMonths, dateOf, type CalendarDate } from '#shared/calendar.ts'
import { Caller, ok, through } from '#test/support/caller.ts'
import { startMariadb } from '#test/support/mariadb.ts'
import { startPostgres } from '#test/support/postgres.ts'
import { WhmcsDatabase } from '#test/support/whmcs-database.ts'

const clients = Number(process.argv[2] ?? 10_000)
const hash = hashSync(demoPassword, 10)
const names = ['Müller', 'MÃ¼ller', 'O&#039;Demo', 'Demo &amp;amp; Co']
const zero = '0000-00-00'

/** Two services with a year of invoices. Every 50th client shares its address with the one before. */
function addClient(whmcs: WhmcsDatabase, index: number, today: CalendarDate): void {
  const every = (count: number): boolean => index % count === 0
  const id = whmcs.client(`client${every(50) ? index - 1 : index}@bench.example`, hash, {
    ...{ lastname: names[index % names.length] ?? '', currency: every(7) ? 2 : 1 },
    ...{ credit: every(9) ? 12.34 : 0, datecreated: every(20) ? zero : '2019-03-04' },
  })
  // From three days ago on. WHMCS has invoiced most of what is due within two weeks.
  const due = addDays(today, (index % 30) - 3)
  const services = [
    whmcs.service(id, due),
    whmcs.service(id, due, { regdate: every(20) ? zero : '2020-05-06' }),
  ]
  for (let months = 12; months > 0; months -= 1) {
    const start = addMonths(due, -months)
    const date = months === 12 && every(20) ? zero : start
    const invoice = whmcs.invoice(id, services, start, 'Paid', {
      date,
      total: 21,
      credit: 3,
      tax: 4,
      taxrate: 20,
    })
    if (months === 6 && every(25)) whmcs.pay(id, invoice, -5, start)
  }
  if (due <= addDays(today, 14) && !every(4)) {
    const invoice = whmcs.invoice(id, services, due, 'Unpaid', { date: addDays(due, -14) })
    if (every(11)) whmcs.pay(id, invoice, 7.5, today)
  }
  const expirydate = addDays(today, 1 + (index % 365))
  whmcs.add('tbldomains', {
    ...{
      userid: id,
      domain: `bench${index}.com`,
      registrationdate: zero,
      expirydate,
      nextduedate: expirydate,
    },
    ...{ registrationperiod: 1, recurringamount: 15, status: 'Active' },
  })
  whmcs.add('tblcontacts', { userid: id, firstname: 'Zoë', lastname: 'Contact', country: 'DE' })
  whmcs.card(id)
  const message = 'It says &quot;Größe &gt; 5&quot;.\r\n'.repeat(10)
  const tid = whmcs.add('tbltickets', {
    userid: id,
    did: 1,
    title: 'A question',
    message,
    status: 'Closed',
    date: zero,
  })
  for (const admin of ['Demo Staff', '']) whmcs.add('tblticketreplies', { tid, admin, message, date: today })
}

const data = await mkdtemp(join(tmpdir(), 'porthole-bench-'))
const closer = new Closer()
closer.add(() => rm(data, { recursive: true, force: true }))
try {
  const postgres = await startPostgres()
  closer.add(() => postgres.stop())
  const mariadb = await startMariadb()
  closer.add(() => mariadb.stop())
  const env = { DATABASE_URL: await postgres.createDatabase('bench'), LOG_LEVEL: 'error' }
  const { platform, clock, controls, server, worker } = await openDemo(
    readConfig('demo', env, { data }),
    closer,
  )
  const { db } = platform.database
  const whmcs = await new WhmcsDatabase(mariadb).create()
  for (let index = 1; index <= clients; index += 1) {
    addClient(whmcs, index, dateOf(clock.now()))
    if (index % 200 === 0 || index === clients) await whmcs.save()
  }
  const staff = new Caller(through(server))
  await ok(staff.post('/user/login', { username: demoEmails.staff, password: demoPassword }))
  const sent = async (): Promise<number> =>
    (await controls.messages()).length + (await controls.charges()).length

  const [start, sentBefore] = [performance.now(), await sent()]
  const { id } = runSchema.parse(
    await ok(staff.post('/api/v1/staff/whmcs/import', { ...whmcs.login, dry_run: false })),
  )
  await worker.drain()
  const seconds = Math.round((performance.now() - start) / 1000)
  const { report, error } = runSchema.parse(await ok(staff.get(`/api/v1/staff/import/${id}`)))
  if (!report) throw new Error(error ?? 'The import did not end')
  console.log('import', {
    seconds,
    peakMegabytes: Math.round(process.resourceUsage().maxRSS / 1024),
    added: report.counts.flatMap(({ kind, added }) => (added > 0 ? `${added} ${kind}` : [])).join(', '),
    leftOut: report.counts.reduce((all, { left_out }) => all + left_out, 0),
    totalsThatDiffer: report.totals.filter(({ difference }) => Number(difference) !== 0).length,
    mailsAndCharges: (await sent()) - sentBefore,
  })

  // Worked out by each database for itself, and not taken from the report.
  const there = await whmcs.query(`
    select concat_ws(' ', id, round(credit * 100), round(100 * coalesce((
      select sum(total - coalesce((select sum(amountin - amountout) from tblaccounts where invoiceid = tblinvoices.id), 0))
      from tblinvoices where userid = tblclients.id and status = 'Unpaid'), 0))) as balances from tblclients`)
  const here = await sql<{ balances: string }>`
    select concat_ws(' ', source_id, coalesce(-sum(amount) filter (where account = 'customer_credit'), 0),
      coalesce(sum(amount) filter (where account = 'receivable'), 0)) as balances
    from whmcs_rows join ledger_lines on client_id = local_id where kind = 'clients' group by source_id`.execute(
    db,
  )
  const balances = new Set(here.rows.map((row) => row.balances))
  console.log({ clientsWhoseBalancesMatch: there.filter((row) => balances.has(String(row.balances))).length })

  console.log('cutOver', await ok(staff.post('/api/v1/staff/whmcs/cut-over', { whmcs_is_stopped: true })))
  await controls.moveClock(clock.now())
  const { rows } = await sql`
    with lines as (
      select service_id, period_start, period_end, number is not null as is_ours
      from invoice_lines join invoices on invoices.id = invoice_id
      where invoices.client_id in (select account_id from whmcs_rows where kind = 'clients'))
    select (select count(*) from lines where is_ours) as renewed,
      (select count(*) from lines ours join lines theirs using (service_id) where ours.is_ours and not theirs.is_ours
        and ours.period_start <= theirs.period_end) as "billedTwice",
      (select count(*) from set_aside_accounts) as "setAside"`.execute(db)
  console.log('renewalRun', rows[0])
} finally {
  await closer.close()
}

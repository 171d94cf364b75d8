import { readdir, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { isDeepStrictEqual } from 'node:util'
import { sql } from 'kysely'
import { desiredState, loadSite } from '#features/sites/server/index.ts'
import { systemWork } from '#platform/work.ts'
import { visit } from '#test/support/hosts.ts'
import type { Acknowledged } from './customer.ts'
import type { Installation } from './installation.ts'

const rowsOf = async ({ platform }: Installation, text: string) =>
  (await sql.raw(text).execute(platform.database.db)).rows

/** Waits for the work to end. Waits between tries are cut short, and only the check of pending payments is brought forward. */
export async function settle(installation: Installation) {
  const unfinished = `select name from jobs where failed_at is null and (lease is not null or last_error is not null or run_at <= now())
    union all select action from tasks where status in ('pending', 'running')
    union all select 'payment' from payments where status = 'pending'`
  for (const deadline = Date.now() + 240_000; Date.now() < deadline; await sleep(2000)) {
    if ((await rowsOf(installation, unfinished)).length === 0) return
    await rowsOf(
      installation,
      `update jobs set run_at = now() where run_at > now() and (last_error is not null
        or name = 'payments.settle-pending' and exists (select from payments where status = 'pending'))`,
    )
  }
}

/** Each answers with the rows that break its rule. */
const rules = {
  'A task has not ended': `select uuid, action, error_message from tasks where status in ('pending', 'running')`,
  'A job gave up': 'select name, last_error from jobs where failed_at is not null',
  'A mail was not sent': 'select subject from outbox where sent_at is null',
  'A payment has no outcome': `select id from payments where status = 'pending'`,
  'A ledger entry does not balance': 'select entry_id from ledger_lines group by 1 having sum(amount) <> 0',
  "An invoice's status and the ledger disagree": `select id, status from invoices
    where (status = 'open') <> (select coalesce(sum(amount), 0) > 0 from ledger_lines where invoice_id = invoices.id and account = 'receivable')`,
  'A paid plan was neither delivered nor refunded': `select orders.id, orders.status from orders join invoices on invoices.id = invoice_id
    where invoices.status = 'paid' and orders.status <> 'completed'`,
  'One purchase made two plans': 'select nickname from services group by 1 having count(*) > 1',
}

async function moneyFaults(installation: Installation) {
  const { intents, refunds } = installation.gateway
  const total = (list) => list.reduce((sum, { amount }) => sum + amount, 0)
  const invoices = await rowsOf(
    installation,
    `select id, total,
      (select coalesce(sum(amount), 0) from payments where invoice_id = invoices.id and status in ('succeeded', 'refunded') and gateway = 'stripe') as paid,
      (select coalesce(sum(refunds.amount), 0) from refunds join payments on payments.id = payment_id where invoice_id = invoices.id and refunds.status = 'succeeded') as refunded
    from invoices`,
  )
  return invoices.flatMap((invoice) => {
    const charges = intents.filter(({ invoiceId }) => invoiceId === invoice.id)
    const returned = refunds.filter((refund) => charges.some(({ id }) => id === refund.payment_intent))
    const agrees =
      total(charges) === invoice.paid && total(returned) === invoice.refunded && invoice.paid <= invoice.total
    return agrees
      ? []
      : `The gateway took ${total(charges)} and returned ${total(returned)} for ${JSON.stringify(invoice)}`
  })
}

async function hostFaults(installation: Installation) {
  const { platform, hostDir } = installation
  const sites = await rowsOf(
    installation,
    `select sites.id, key, http_port from sites join hosts on hosts.id = host_id where removed_at is null and state = 'stable'`,
  )
  const sorted = (names: string[]) => names.toSorted().join()
  const faults = []
  if (sorted(await readdir(join(hostDir, 'host/sites'))) !== sorted(sites.map(({ key }) => key)))
    faults.push("The host's folders are not those of the database's sites")
  const databases = await readdir(join(hostDir, 'host/mariadb/data'))
  for (const { id, key, http_port } of sites) {
    const wanted = await systemWork(
      platform,
      'chaos',
    )(async (work) => desiredState(work, await loadSite(work, id)))
    const { state } = JSON.parse(await readFile(join(hostDir, 'state', `${key}.json`), 'utf8'))
    for (const [part, value] of Object.entries(JSON.parse(JSON.stringify(wanted))))
      if (!isDeepStrictEqual(state[part], value)) faults.push(`Site ${id} has other ${part} on its host`)
    if (sorted(databases.filter((name) => name.startsWith(`${key}_`))) !== sorted(wanted.databases))
      faults.push(`MariaDB has other databases for site ${id}`)
    const { status } = await visit(http_port, wanted.domains[0])
    if (status >= 400) faults.push(`Site ${id} answers ${status}`)
  }
  return faults
}

/** Everything that is wrong, in words. */
export async function verdict(installation: Installation, acknowledged: Acknowledged[]): Promise<string[]> {
  const faults = [...(await moneyFaults(installation)), ...(await hostFaults(installation))]
  for (const [rule, query] of Object.entries(rules))
    faults.push(...(await rowsOf(installation, query)).map((row) => `${rule}: ${JSON.stringify(row)}`))
  for (const { what, caller, path, shows } of acknowledged)
    if (!(await caller.get(path)).text.includes(shows))
      faults.push(`An acknowledged ${what} is not at ${path}`)
  return faults
}

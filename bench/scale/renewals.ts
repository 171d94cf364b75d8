import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { sql } from 'kysely'
import { SMTPServer } from 'smtp-server'
import { Closer } from '#app/closer.ts'
import { freePort } from '#test/support/free-port.ts'
import { agencyId } from './seed.ts'
import { builtCommand, megabytesOf, startProcess, type Stage } from './stage.ts'

/** A day's renewals, a thirtieth of all plans, by one worker: invoiced, charged on the sandbox gateway and mailed. */
export async function measureRenewals({ portal, clients, env }: Stage): Promise<Record<string, number>> {
  const { db } = portal.platform.database
  const closer = new Closer()
  const port = await freePort()
  const smtp = new SMTPServer({
    authOptional: true,
    disableReverseLookup: true,
    disabledCommands: ['STARTTLS'],
    onData: (mail, _, done) => void mail.on('end', done).resume(),
  })
  await once(smtp.listen(port, '127.0.0.1'), 'listening')
  closer.add(() => smtp.close())
  try {
    // The other schedules would visit every site's host.
    await sql`delete from jobs where unique_key is null`.execute(db)
    await sql`update jobs set run_at = now() + interval '1 year'`.execute(db)
    const worker = startProcess(
      [builtCommand, 'worker'],
      { ...env, SMTP_URL: `smtp://127.0.0.1:${port}` },
      closer,
    )
    await sleep(5000)
    const due = Math.round(clients / 30)
    const { rows } = await sql<{ id: number }>`
      update services set next_bill_date = current_date, start_date = current_date - interval '1 year' where id in (
        select id from services where client_id > ${agencyId} and not exists (select from billed_periods where service_id = services.id)
        order by id limit ${due}) returning id`.execute(db)
    const start = performance.now()
    await sql`update jobs set run_at = now() where name = 'billing.run'`.execute(db)
    while (
      (await sql`select from jobs where run_at <= now() and failed_at is null limit 1`.execute(db)).rows
        .length > 0
    )
      await sleep(100)
    const seconds = Math.round((performance.now() - start) / 100) / 10
    const paid = await sql`select from billed_periods join invoices on invoices.id = invoice_id
      where status = 'paid' and service_id = any(${rows.map(({ id }) => id)})`.execute(db)
    return { clients, due, paid: paid.rows.length, seconds, 'peak MB': megabytesOf(worker, 'VmHWM') }
  } finally {
    await closer.close()
  }
}

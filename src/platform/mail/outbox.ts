import { randomUUID } from 'node:crypto'
import * as z from 'zod'
import { addDays, dateOf } from '#shared/calendar.ts'
import { defineJob, defineSchedule } from '../jobs/job.ts'
import { mailSchema, type Mail } from '../ports/mailer.ts'
import type { Work } from '../work.ts'

export const sendMailJob = defineJob({
  name: 'mail.send',
  input: z.object({ id: z.uuid() }),
  // About three days, as mail servers keep trying.
  attempts: 84,
  async run({ platform, transact }, { id }) {
    const { sealed_message } = await transact((work) =>
      work.db.selectFrom('outbox').select('sealed_message').where('id', '=', id).executeTakeFirstOrThrow(),
    )
    if (sealed_message === null) return
    await platform.ports.mailer.send(id, mailSchema.parse(JSON.parse(platform.secrets.open(sealed_message))))
    await transact((work) =>
      work.db
        .updateTable('outbox')
        .set({ sent_at: work.now, sealed_message: null })
        .where('id', '=', id)
        .execute(),
    )
  },
})

/** Who was written to, and about what, is kept for 30 days. */
export const forgetSentMail = defineSchedule({
  name: 'mail.forget',
  everyMinutes: 1440,
  async run({ transact }) {
    await transact(({ db, now }) =>
      db
        .deleteFrom('outbox')
        .where('sent_at', '<', new Date(addDays(dateOf(now), -30)))
        .execute(),
    )
  },
})

/** Sends a mail if, and once, the transaction commits. Its text may hold a link's secret, so it waits sealed. */
export async function queueMail(work: Work, mail: Mail): Promise<void> {
  const id = randomUUID()
  await work.db
    .insertInto('outbox')
    .values({
      id,
      recipient: mail.to,
      subject: mail.subject,
      sealed_message: work.secrets.seal(JSON.stringify(mail)),
      created_at: work.now,
    })
    .execute()
  await sendMailJob.enqueue(work, { id })
}

/** Ends the wait of mail that failed before. The pause lets every worker hear of a new server first. */
export async function hurryMail({ db, now }: Work): Promise<void> {
  const soon = new Date(now.getTime() + 2000)
  await db
    .updateTable('jobs')
    .set({ run_at: soon })
    .where('name', '=', sendMailJob.name)
    .where('run_at', '>', soon)
    .execute()
}

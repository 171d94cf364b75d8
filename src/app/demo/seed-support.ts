import { postAnnouncement } from '#features/announcements/contract.ts'
import { addSavedReply, answerTicket } from '#features/help-desk/contract.ts'
import { addTier, assignTier } from '#features/support-tiers/contract.ts'
import { addAttachment, closeTicket, createTicket, rateTicket } from '#features/tickets/contract.ts'
import { DemoVisitor } from './demo-visitor.ts'
import { demoEmails } from './logins.ts'
import type { Demo } from './open-demo.ts'
import type { Happening } from './story.ts'

const both = ({ server }: Demo): Promise<[DemoVisitor, DemoVisitor]> =>
  Promise.all([
    new DemoVisitor(server).signIn(demoEmails.owner),
    new DemoVisitor(server).signIn(demoEmails.staff),
  ])

export const supportStory: Happening[] = [
  {
    daysAgo: 12,
    async play(demo) {
      const [owner, staff] = await both(demo)
      const ticket = await owner.call(createTicket, {
        subject: 'Uploads fail in the bakery’s shop',
        comment: 'Since this morning, product photos stop at 90%. The error from the log is attached.',
        category: 'Something is broken',
      })
      await owner.upload(addAttachment, ticket, 'error.log', 'Demo: POST Content-Length exceeds the limit\n')
      await staff.call(
        answerTicket,
        { comment: 'The photos are camera originals of 200 MB.', internal: true },
        ticket,
      )
      await staff.call(
        answerTicket,
        { comment: 'Those files are over the limit of 128 MB. Exported as JPEG, they will go through.' },
        ticket,
      )
      await owner.call(closeTicket, undefined, ticket)
      await owner.call(rateTicket, { rating: 5 }, ticket)
      await staff.call(addSavedReply, {
        title: 'Ask for steps',
        body: 'Which page were you on, and what did you do just before it happened?',
      })
    },
  },
  {
    daysAgo: 0,
    async play(demo) {
      const [owner, staff] = await both(demo)
      await owner.call(createTicket, {
        subject: 'Which plan for a launch next month?',
        comment: 'We expect about 5,000 visitors on the first day. Is the Studio plan enough?',
        department: 'Sales',
      })
      const tier = await staff.call(addTier, {
        name: 'Priority',
        response_hours: 4,
        phone_numbers: '+1 503 555 0100',
        chat_url: 'https://lanternwave.example/chat',
      })
      const agency = await demo.platform.database.db
        .selectFrom('clients')
        .select('id')
        .where('name', '=', 'Demo Agency')
        .executeTakeFirstOrThrow()
      await staff.call(assignTier, { support_tier_id: tier.id }, agency)
      await staff.call(postAnnouncement, {
        title: 'This is the demo',
        body: 'No money moves and no mail is sent. Staff write announcements like this one.',
      })
    },
  },
]

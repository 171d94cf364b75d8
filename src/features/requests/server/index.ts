import type { TicketDetail } from '#features/tickets/contract.ts'
import { addSecret, authorOf, lockTicket, openTicket, readTicket } from '#features/tickets/server/index.ts'
import type { ServerFeature } from '#platform/feature.ts'
import { requireAccess } from '#platform/http/authorize.ts'
import { route, type Call } from '#platform/http/route.ts'
import { can } from '#shared/access.ts'
import { defineMessages } from '#shared/messages.ts'
import * as calls from '../contract.ts'
import { label, siteQuestions } from '../forms.ts'

const t = defineMessages('requests-tickets', {
  en: {
    migration_one: 'Move {{website}}',
    migration_other: 'Move {{count}} sites, starting with {{website}}',
    design: 'Design services for {{site}}',
    store: 'Store builder: {{name}}',
    feedback: 'Feedback: {{topic}}',
    lead: 'Sales request: {{topic}}',
    leadTopic: 'a new service',
    leadText: 'Please contact me about this service.',
    yes: 'yes',
    no: 'no',
  },
})

// Ids from the tickets' lists of categories and departments.
const migration = { category: 5, department: 1 }
const sales = { category: 4, department: 3 }
const other = { category: 6, department: 1 }

/** A form's answers as a ticket's text. Those left empty are left out. */
function transcript(answers: Partial<Record<Parameters<typeof label>[0], string>>): string {
  const isField = (name: string): name is keyof typeof answers => name in answers
  return Object.keys(answers)
    .filter(isField)
    .filter((name) => answers[name])
    .map((name) => `${label(name).replace(/[^?]$/, '$&:')} ${answers[name]}`)
    .join('\n')
}

function describeSite(site: calls.MovedSite): string {
  const { website, migrate_from, application_type, php_version, special_requirements } = site
  const answers: Parameters<typeof transcript>[0] = { website, migrate_from, application_type, php_version }
  for (const question of siteQuestions.filter((each) => calls.asks(each, site))) {
    answers[question === 'multisite' && application_type === 'Magento' ? 'multistore' : question] = t(
      site[question] ? 'yes' : 'no',
    )
  }
  return transcript({ ...answers, special_requirements })
}

async function openMigration(call: Call<typeof calls.requestMigration>): Promise<TicketDetail> {
  const { work, actor } = call
  const { sites, destination, ...contact } = call.body
  const { id } = await openTicket(call, {
    ...migration,
    subject: t('migration', { count: sites.length, website: sites[0]?.website ?? '' }),
    comment: [
      transcript({ ...contact, destination: destination ? '' : label('newPlan') }),
      ...sites.map(describeSite),
    ].join('\n\n'),
    service_id: destination,
    recipients: [contact.email],
  })
  const [ticket, { author }] = [await lockTicket(work, id), await authorOf(work, actor.userId)]
  for (const { website, hosting_access } of sites) {
    if (hosting_access) await addSecret(work, ticket, author, `${website}\n${hosting_access}`)
  }
  return readTicket(work, id)
}

export const requests: ServerFeature = {
  routes: [
    route(calls.requestMigration, openMigration),
    route(calls.getFeedbackTopics, () => ({ topics: [...calls.feedbackTopics] })),

    route(calls.sendFeedback, (call) =>
      openTicket(call, {
        ...other,
        subject: t('feedback', call.body),
        comment: call.body.message,
        recipients: [],
      }),
    ),

    route(calls.sendLead, (call) =>
      openTicket(call, {
        ...sales,
        subject: t('lead', { topic: call.body.topic || t('leadTopic') }),
        comment: call.body.message,
        recipients: [],
      }),
    ),

    route(calls.sendServiceLead, async (call) => {
      const { id, nickname } = await call.work.db
        .selectFrom('services')
        .select(['id', 'nickname'])
        .where('id', '=', call.params.id)
        .executeTakeFirstOrThrow()
      return openTicket(call, {
        ...sales,
        subject: t('lead', { topic: call.body.topic || nickname }),
        comment: call.body.message || t('leadText'),
        service_id: id,
        recipients: [],
      })
    }),

    route(calls.answerStoreSurvey, (call) =>
      openTicket(call, {
        ...sales,
        subject: t('store', { name: call.body.store_name }),
        comment: transcript(call.body),
        recipients: [],
      }),
    ),

    route(calls.requestDesign, async (call) => {
      requireAccess(can('read', 'services'), call.actor)
      const site = await call.work.db
        .selectFrom('sites')
        .select(['nickname', 'service_id'])
        .where('id', '=', call.params.id)
        .executeTakeFirstOrThrow()
      return openTicket(call, {
        ...sales,
        subject: t('design', { site: site.nickname }),
        comment: transcript(call.body),
        service_id: site.service_id,
        recipients: [],
      })
    }),
  ],
}

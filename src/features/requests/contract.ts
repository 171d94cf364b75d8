import * as z from 'zod'
import { ticketDetailSchema } from '#features/tickets/contract.ts'
import { can } from '#shared/access.ts'
import { defineEndpoint } from '#shared/api/endpoint.ts'
import { domainField } from '#shared/domain-name.ts'
import { emailField, idField, idParams, line, optionalLine, phoneField } from '#shared/fields.ts'
import { longText } from '#shared/long-text.ts'
import { applications, phpVersions, type siteQuestions } from './forms.ts'
import { movesMailFrom, sourceHosts } from './source-hosts.ts'

/** Each of these forms opens a ticket, and answers with it. */
const opensTicket = {
  method: 'POST',
  access: can('write', 'tickets'),
  output: ticketDetailSchema,
  creates: true,
  rateLimit: { max: 30, seconds: 60 },
} as const

const ticked = z.boolean().default(false)

const movedSiteSchema = z.object({
  website: domainField,
  migrate_from: z.enum(sourceHosts, { error: 'Choose the present host' }),
  /** Becomes a shared secret, and is never part of the ticket's text. */
  hosting_access: longText(0, 4000).default(''),
  application_type: z.enum(applications, { error: 'Choose the application' }),
  php_version: z.enum(phpVersions).default('8.3'),
  multisite: ticked,
  migrate_email: ticked,
  outside_files: ticked,
  redis: ticked,
  final_sync: ticked,
  dns_hosted: ticked,
  special_requirements: longText(0, 2000).default(''),
})
export type MovedSite = z.output<typeof movedSiteSchema>

/** Whether a question applies to a site. The form hides one that does not, and the ticket leaves it out. */
export function asks(
  question: (typeof siteQuestions)[number],
  site: { application_type: string; migrate_from: string },
): boolean {
  if (question === 'multisite') return ['WordPress', 'WooCommerce', 'Magento'].includes(site.application_type)
  return question !== 'migrate_email' || movesMailFrom(site.migrate_from)
}

export const sitesPerMigration = 20

export const requestMigration = defineEndpoint({
  ...opensTicket,
  name: 'requests.migration',
  summary: 'Ask staff to move sites here from other hosts',
  path: '/api/v1/migration-request',
  body: z.object({
    name: line(128),
    phone: phoneField.default(''),
    /** Becomes a watcher of the ticket. */
    email: emailField,
    /** A plan's id. Without one, a new plan. */
    destination: z.union([z.literal('').transform(() => null), idField()]).nullish(),
    reason: optionalLine(250).default(''),
    recommendedBy: optionalLine(128).default(''),
    sites: z
      .array(movedSiteSchema)
      .min(1, 'Add a site')
      .max(sitesPerMigration, `One request takes ${sitesPerMigration} sites`),
  }),
})

export const requestDesign = defineEndpoint({
  ...opensTicket,
  name: 'requests.design',
  summary: 'Ask for a quote for design work on a site',
  path: '/api/v1/site/{id}/design-request',
  owner: { param: 'id', table: 'sites' },
  params: idParams,
  body: z.object({
    goals: longText(2, 4000),
    budget: optionalLine(100).default(''),
    deadline: optionalLine(100).default(''),
  }),
})

const lead = {
  ...opensTicket,
  summary: 'Send a request to the sales staff',
  body: z.object({ message: longText(2, 4000), topic: optionalLine(100).default('') }),
} as const

export const sendLead = defineEndpoint({ ...lead, name: 'requests.lead', path: '/api/v1/sales-request' })

export const sendServiceLead = defineEndpoint({
  ...lead,
  name: 'requests.service-lead',
  path: '/service/{id}',
  action: 'lead',
  owner: { param: 'id', table: 'services' },
  params: idParams,
  body: lead.body.extend({ message: longText(0, 4000).default('') }),
})

export const productCounts = ['Up to 10', '11 to 100', '101 to 1,000', 'More than 1,000'] as const
export const experiences = ['No', 'A little', 'For years'] as const

export const answerStoreSurvey = defineEndpoint({
  ...opensTicket,
  name: 'requests.store-survey',
  summary: 'Tell staff about a shop that is to be built',
  path: '/api/v1/store-builder-survey',
  body: z.object({
    store_name: line(100),
    products: longText(2, 2000),
    product_count: z.enum(productCounts),
    experience: z.enum(experiences),
  }),
})

export const feedbackTopics = ['The portal', 'Hosting', 'Billing', 'Support', 'An idea'] as const

export const getFeedbackTopics = defineEndpoint({
  name: 'requests.feedback-topics',
  summary: 'What feedback can be about',
  method: 'GET',
  path: '/feedback',
  access: can('read', 'tickets'),
  output: z.object({ topics: z.array(z.string()) }),
})

export const sendFeedback = defineEndpoint({
  ...opensTicket,
  name: 'requests.feedback',
  summary: 'Send feedback to staff',
  path: '/feedback',
  body: z.object({ topic: z.enum(feedbackTopics), message: longText(2, 4000) }),
})

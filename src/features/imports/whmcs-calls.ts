import * as z from 'zod'
import { serviceStatuses } from '#features/services/contract.ts'
import { staffOnly } from '#shared/access.ts'
import { defineEndpoint } from '#shared/api/endpoint.ts'
import { containing, listQuery } from '#shared/api/list-query.ts'
import { taskSchema } from '#shared/api/live.ts'
import {
  amountSchema,
  dateSchema,
  idField,
  idParams,
  line,
  optionalLine,
  wholeNumber,
} from '#shared/fields.ts'
import { runSchema } from './contract.ts'

export const whmcsInput = z.object({
  host: line(253).regex(
    /^([\w.-]+|[\da-f]*:[\da-f]*:[\da-f:.]+)$/i,
    'Give a host name or an IP address, without a port',
  ),
  port: wholeNumber(1, 65_535, 'Must be a port from 1 to 65535').default(3306),
  database: line(64),
  user: line(80),
  password: z.string().max(500).default(''),
  tls: z.boolean().default(false),
  /** `$cc_encryption_hash` in WHMCS's `configuration.php`. Without it, no payment method comes over. */
  encryption_hash: optionalLine(500).default(''),
  /** The default brand unless given. */
  brand_id: idField().optional(),
  dry_run: z.boolean(),
})
export type WhmcsInput = z.infer<typeof whmcsInput>

export const importWhmcs = defineEndpoint({
  name: 'imports.whmcs',
  summary: 'Start an import from a WHMCS database, or its dry run',
  method: 'POST',
  path: '/api/v1/staff/whmcs/import',
  access: staffOnly,
  body: whmcsInput,
  output: runSchema,
})

const waitingSchema = z.object({
  accounts: z.int(),
  open_invoices: z.int(),
  overdue_invoices: z.int(),
  /** Services and domains that the first billing run after the cut-over invoices. */
  due_services: z.int(),
})
export type Waiting = z.infer<typeof waitingSchema>

const ofCutOver = { path: '/api/v1/staff/whmcs/cut-over', access: staffOnly, output: waitingSchema } as const

export const getWaiting = defineEndpoint({
  ...ofCutOver,
  name: 'imports.waiting',
  summary: 'What was imported from WHMCS and waits for the cut-over',
  method: 'GET',
})

export const cutOverChoices = z.object({
  /** WHMCS's cron was stopped, and its client area closed, before the last import began. */
  whmcs_is_stopped: z.boolean().refine(Boolean, 'Stop WHMCS and import once more first'),
  /** Invoices that are overdue by more days are left to staff. */
  chase_days: wholeNumber(0, 3650, 'Must be a whole number from 0 to 3650').default(60),
  /** Overdue invoices are charged too, and not only chased. */
  charge_overdue: z.boolean().default(false),
})
export type CutOverChoices = z.infer<typeof cutOverChoices>

export const cutOverFromWhmcs = defineEndpoint({
  ...ofCutOver,
  name: 'imports.cut-over',
  summary: 'Start billing the accounts that were imported from WHMCS. It cannot be undone.',
  method: 'POST',
  body: cutOverChoices,
})

const importedServiceSchema = z.object({
  id: z.int(),
  nickname: z.string(),
  client_id: z.int(),
  client: z.string(),
  package_name: z.string(),
  status: z.enum(serviceStatuses),
  /** Its account waits for the cut-over. */
  is_moving_in: z.boolean(),
  /** Where WHMCS says that it runs, and under which name. */
  server: z.string(),
  username: z.string(),
  /** For a term of `months`, without add-ons. */
  amount: amountSchema,
  currency: z.string(),
  months: z.int(),
  next_bill_date: dateSchema,
  /** Its first site here. */
  site: z.object({ id: z.int(), domain: z.string() }).nullable(),
})
export type ImportedService = z.infer<typeof importedServiceSchema>

export const listImportedServices = defineEndpoint({
  name: 'imports.services',
  summary: 'The services from WHMCS that have not ended, by name, customer, old server or username',
  method: 'GET',
  path: '/api/v1/staff/whmcs/service',
  access: staffOnly,
  query: listQuery(['id'], {
    'match[text]': containing,
    'filter[place]': z.enum(['old', 'here']).optional(),
  }),
  output: importedServiceSchema,
  list: true,
})

const ofPlan = { path: '/api/v1/staff/whmcs/service/{id}/plan', access: staffOnly, params: idParams } as const
const named = z.object({ id: z.int(), name: z.string() })

const planChoicesSchema = z.object({
  service: importedServiceSchema,
  /** `disk` is in megabytes. */
  packages: z.array(named.extend({ disk: z.number(), apps: z.array(named) })),
  locations: z.array(named),
})
export type PlanChoices = z.infer<typeof planChoicesSchema>

export const getPlanChoices = defineEndpoint({
  ...ofPlan,
  name: 'imports.plan-choices',
  summary: 'The packages, apps and locations that a service from WHMCS can be given',
  method: 'GET',
  output: planChoicesSchema,
})

export const makePlan = defineEndpoint({
  ...ofPlan,
  name: 'imports.make-plan',
  summary:
    'Make a service from WHMCS a plan with an empty site. It keeps its price, term and next bill date.',
  method: 'POST',
  body: z.object({ package_id: idField(), app_id: idField(), location_id: idField() }),
  output: z.object({ service_id: z.int(), site_id: z.int(), task: taskSchema }),
})

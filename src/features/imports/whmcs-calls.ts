import * as z from 'zod'
import { staffOnly } from '#shared/access.ts'
import { defineEndpoint } from '#shared/api/endpoint.ts'
import { idField, line, optionalLine, wholeNumber } from '#shared/fields.ts'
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

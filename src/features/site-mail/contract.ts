import * as z from 'zod'
import { onSite, startedSchema } from '#features/sites/contract.ts'
import { defineEndpoint } from '#shared/api/endpoint.ts'
import { taskSchema } from '#shared/api/live.ts'
import { domainField } from '#shared/domain-name.ts'
import { newPasswordField, optionalLine, proseSchema, wholeNumber } from '#shared/fields.ts'
import { addressList, addressText, usernameField } from './addresses.ts'

/** Of boxes, of aliases and of autoresponders. */
export const mostOfEach = 500

const address = { id: z.int(), username: z.string(), email: z.string() }

export const boxSchema = z
  .object({
    ...address,
    /** Null for no limit. */
    quota_bytes: z.int().nullable(),
    /** Null, as `box_pct` is, while the host does not answer. */
    used_bytes: z.int().nullable(),
    box_pct: z.number().nullable(),
  })
  .meta({ id: 'EmailBox' })
export type Box = z.infer<typeof boxSchema>

export const aliasSchema = z.object({ ...address, members: z.array(z.string()) }).meta({ id: 'EmailAlias' })
export type Alias = z.infer<typeof aliasSchema>

export const responderSchema = z
  .object({ ...address, subject: z.string(), response: z.string(), copyto: z.array(z.string()) })
  .meta({ id: 'Autoresponder' })
export type Responder = z.infer<typeof responderSchema>

const reading = { ...onSite('read'), method: 'GET' } as const
const writing = { ...onSite('write'), method: 'POST' } as const
const named = z.object({ username: usernameField })
const removing = {
  ...onSite('delete'),
  method: 'POST',
  action: 'remove',
  body: named,
  output: startedSchema,
} as const
const started = { task: taskSchema }

export const storageField = wholeNumber(
  1,
  999_999_999,
  'Enter a whole number of megabytes from 1 to 999999999',
)
/** `storage` is in megabytes, and is not read when `unlimited` is true. */
const storage = { storage: z.unknown().optional(), unlimited: z.boolean().optional() }
const box = { path: '/cloud-account/{id}/email/box', output: boxSchema.extend(started) } as const

export const listBoxes = defineEndpoint({
  ...reading,
  name: 'site-mail.boxes',
  summary: "A site's mailboxes, and how full each is",
  path: box.path,
  output: z.array(boxSchema),
})

export const addBox = defineEndpoint({
  ...writing,
  ...box,
  name: 'site-mail.add-box',
  impersonation: 'refused',
  summary: 'Add a mailbox, with `storage` in megabytes or `unlimited`',
  body: named.extend({ password: newPasswordField, ...storage }),
  creates: true,
})

export const editBox = defineEndpoint({
  ...writing,
  ...box,
  name: 'site-mail.edit-box',
  impersonation: 'refused',
  summary: "Change a mailbox's size or password. What is left out stays.",
  action: 'edit',
  body: named.extend({ password: newPasswordField.optional(), ...storage }),
})

export const removeBox = defineEndpoint({
  ...removing,
  name: 'site-mail.remove-box',
  summary: 'Delete a mailbox and its mail',
  path: box.path,
})

const noMembers = 'Give at least one address'
export const membersText = addressText.refine((members) => members.length > 0, noMembers)
const alias = {
  path: '/cloud-account/{id}/email/alias',
  body: named.extend({ members: addressList.refine((members) => members.length > 0, noMembers) }),
  output: aliasSchema.extend(started),
} as const

export const listAliases = defineEndpoint({
  ...reading,
  name: 'site-mail.aliases',
  summary: "A site's aliases",
  path: alias.path,
  output: z.array(aliasSchema),
})

export const addAlias = defineEndpoint({
  ...writing,
  ...alias,
  name: 'site-mail.add-alias',
  summary: 'Add an address that passes its mail on. A mailbox of the same name keeps a copy.',
  creates: true,
})

export const editAlias = defineEndpoint({
  ...writing,
  ...alias,
  name: 'site-mail.edit-alias',
  summary: "Replace an alias's members",
  action: 'edit',
})

export const removeAlias = defineEndpoint({
  ...removing,
  name: 'site-mail.remove-alias',
  summary: 'Delete an alias',
  path: alias.path,
})

export const responderFields = named.extend({
  subject: optionalLine(200).default(''),
  response: z
    .string({ error: 'This field is required' })
    .trim()
    .min(1, 'This field is required')
    .max(10_000, 'Use at most 10000 characters')
    .refine((text) => !/[^\P{Cc}\t\r\n]/u.test(text), 'Remove the control characters'),
})
const responder = {
  path: '/api/v1/site/{id}/autoresponder',
  body: responderFields.extend({ copyto: addressList.default([]) }),
  output: responderSchema.extend(started),
} as const

export const listResponders = defineEndpoint({
  ...reading,
  name: 'site-mail.responders',
  summary: "A site's autoresponders",
  path: responder.path,
  output: z.array(responderSchema),
})

export const addResponder = defineEndpoint({
  ...writing,
  ...responder,
  name: 'site-mail.add-responder',
  summary: 'Answer the mail to an address, once a week for each sender, and copy it to `copyto`',
  creates: true,
})

export const editResponder = defineEndpoint({
  ...writing,
  ...responder,
  name: 'site-mail.edit-responder',
  summary: "Replace an autoresponder's text and copies",
  action: 'edit',
})

export const removeResponder = defineEndpoint({
  ...removing,
  name: 'site-mail.remove-responder',
  summary: 'Delete an autoresponder',
  path: responder.path,
})

export const getMailSettings = defineEndpoint({
  ...reading,
  name: 'site-mail.settings',
  summary: "A site's mail domains, and the settings for mail programs",
  path: '/api/v1/site/{id}/email',
  output: z.object({
    domain: z.string(),
    domains: z.array(z.string()),
    local_delivery: z.boolean(),
    recipients_per_hour: z.int(),
    /** Why the site's host cannot have mail. */
    obstacle: proseSchema.nullable(),
    is_sandbox: z.boolean(),
    /** Null where the host serves no mail, or does not answer. IMAP has TLS, and submission STARTTLS. */
    server: z
      .object({
        hostname: z.string(),
        imap_port: z.int(),
        submission_port: z.int(),
        smtp_port: z.int(),
        has_certificate: z.boolean(),
      })
      .nullable(),
  }),
})

const delivery = z.object({ enabled: z.boolean({ error: 'Must be true or false' }) })

export const getLocalDelivery = defineEndpoint({
  ...reading,
  name: 'site-mail.local-delivery',
  summary: "Whether the site's host takes the mail for its domains",
  path: '/api/v1/site/{id}/local-email-delivery',
  output: delivery,
})

export const setLocalDelivery = defineEndpoint({
  ...writing,
  name: 'site-mail.set-local-delivery',
  summary: "Turn it off when the domains' mail is kept elsewhere",
  path: getLocalDelivery.path,
  body: delivery,
  output: delivery.extend(started),
})

export const mailRecordSchema = z.object({
  domain: z.string(),
  purpose: z.enum(['MX', 'SPF', 'DKIM', 'DMARC']),
  host: z.string(),
  type: z.enum(['MX', 'TXT']),
  target: z.string(),
  zone_id: z.int().nullable(),
  status: z.enum(['present', 'missing', 'conflict', 'no_zone']),
  /** What leads the domain's mail elsewhere now. */
  conflicts: z.array(z.string()),
})
export type MailRecord = z.infer<typeof mailRecordSchema>

export const listMailRecords = defineEndpoint({
  ...reading,
  name: 'site-mail.records',
  summary:
    "The DNS records that mail needs at each of the site's own domains. Empty until it has an address.",
  path: '/api/v1/site/{id}/email/dns',
  output: z.array(mailRecordSchema),
})

export const makeMailRecords = defineEndpoint({
  ...writing,
  name: 'site-mail.make-records',
  summary: "Put a domain's mail records in its zone. Other MX records go only with `replace`.",
  path: listMailRecords.path,
  body: z.object({ domain: domainField, replace: z.boolean().default(false) }),
  output: listMailRecords.output,
})

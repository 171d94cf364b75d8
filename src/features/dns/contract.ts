import * as z from 'zod'
import { can } from '#shared/access.ts'
import { defineEndpoint } from '#shared/api/endpoint.ts'
import { containing, listQuery } from '#shared/api/list-query.ts'
import { domainField } from '#shared/domain-name.ts'
import { idField, idParams, proseSchema, timeSchema, wholeNumber } from '#shared/fields.ts'

export const recordTypes = ['A', 'AAAA', 'ALIAS', 'CAA', 'CNAME', 'MX', 'NS', 'SRV', 'TXT'] as const
export type RecordType = (typeof recordTypes)[number]

export const longestTtl = 30 * 86_400
export const ttlField = wholeNumber(1, longestTtl, `Enter seconds as digits, from 1 to ${longestTtl}`)

export const recordDataSchema = z.object({
  /** The full name, without a final dot. */
  host: z.string(),
  type: z.enum(recordTypes),
  /** MX: `10 mail.example.com`. SRV: `priority weight port name`. CAA: `0 issue "ca.example"`. TXT: one text. */
  target: z.string(),
  ttl: z.int(),
})
export type RecordData = z.infer<typeof recordDataSchema>

export const recordSchema = recordDataSchema
  .extend({
    id: z.int(),
    zone_id: z.int(),
    /** Why changing or deleting it needs `_force`. */
    restrictions: z.array(z.enum(['nameserver', 'site'])),
  })
  .meta({ id: 'DnsRecord' })
export type DnsRecord = z.infer<typeof recordSchema>

export const zoneSchema = z
  .object({
    id: z.int(),
    domain: z.string(),
    /** The domain in its own script. */
    identity: z.string(),
    type: z.literal('primary'),
    contact: z.string(),
    /** For new records, unless they name another. */
    ttl: z.int(),
    expire: z.int(),
    serial: z.int(),
    record_count: z.int(),
    /** `pending` until the name servers have its latest change. */
    status: z.enum(['active', 'pending', 'failed']),
    publish_error: proseSchema.nullable(),
    dnssec: z.boolean(),
    /** For the registrar: key tag, algorithm, digest type and digest. */
    ds_records: z.array(z.string()),
  })
  .meta({ id: 'DnsZone' })
export type Zone = z.infer<typeof zoneSchema>

export function zoneScreenPath(id: number): string {
  return `/dns/zones/${id}`
}

const reads = can('read', 'dns')
const writes = can('write', 'dns')
const ofZone = { owner: { param: 'id', table: 'dns_zones' }, params: idParams }
const ofRecord = { owner: { param: 'id', table: 'dns_records' }, params: idParams }

const forceField = z
  .union([z.boolean(), z.literal([0, 1]).transform(Boolean), z.stringbool()], {
    error: 'Must be true or false',
  })
  .default(false)

export const listNameservers = defineEndpoint({
  name: 'dns.nameservers',
  summary: 'The name servers to give a registrar',
  method: 'GET',
  path: '/api/v1/dns/nameservers',
  access: reads,
  output: z.array(z.object({ host: z.string(), is_sandbox: z.boolean() })),
})

export const listZones = defineEndpoint({
  name: 'dns.zones',
  summary: 'DNS zones, by domain',
  method: 'GET',
  path: '/api/v1/dns/zone',
  access: reads,
  query: listQuery(['domain', 'id'], {
    'filter[domain]': domainField.optional(),
    'match[domain]': containing,
  }),
  output: zoneSchema,
  list: true,
})

export const getZone = defineEndpoint({
  name: 'dns.zone',
  summary: 'One zone',
  method: 'GET',
  path: '/api/v1/dns/zone/{id}',
  access: reads,
  ...ofZone,
  output: zoneSchema,
})

export const addZone = defineEndpoint({
  name: 'dns.add-zone',
  summary: "Make a zone, with the provider's name servers in it",
  method: 'POST',
  path: '/dns-zone',
  access: writes,
  body: z.object({ domain: domainField }),
  output: zoneSchema,
  creates: true,
})

export const deleteZone = defineEndpoint({
  name: 'dns.delete-zone',
  summary: 'Delete a zone with its records and history. One that a site depends on needs `_force`.',
  method: 'DELETE',
  path: '/dns-zone/{id}',
  access: can('delete', 'dns'),
  ...ofZone,
  query: z.object({ _force: forceField }),
  body: z.object({ _force: forceField }),
  output: z.null(),
})

export const mailProviders = ['google', 'microsoft', 'fastmail', 'zoho'] as const
export type MailProvider = (typeof mailProviders)[number]

export const setMailProvider = defineEndpoint({
  name: 'dns.set-mail-provider',
  summary: "Replace the domain's MX records with a mail provider's, and add it to the SPF record",
  method: 'POST',
  path: '/dns-zone/{id}',
  access: writes,
  ...ofZone,
  body: z.object({ provider: z.enum(mailProviders) }),
  output: zoneSchema,
})

export const setDnssec = defineEndpoint({
  name: 'dns.set-dnssec',
  summary: 'Sign a zone, or stop signing it. Remove its DS record at the registrar before stopping.',
  method: 'PUT',
  path: '/api/v1/dns/zone/{id}/dnssec',
  access: writes,
  ...ofZone,
  body: z.object({ enabled: z.boolean() }),
  output: zoneSchema,
})

export const checkAuthority = defineEndpoint({
  name: 'dns.authority',
  summary: "Whether the internet asks the provider's name servers about a domain",
  method: 'GET',
  path: '/dns-zone/authoritative',
  access: reads,
  query: z.object({ domain: domainField }),
  output: z.object({
    domain: z.string(),
    authoritative: z.boolean(),
    /** `mixed`: ours and others. `none`: it has no name servers. `unknown`: no answer came. */
    delegation: z.enum(['ours', 'mixed', 'elsewhere', 'none', 'unknown']),
    nameservers: z.array(z.string()),
  }),
  rateLimit: { max: 120, seconds: 60 },
})

export const listRecords = defineEndpoint({
  name: 'dns.records',
  summary: "A zone's records, by name",
  method: 'GET',
  path: '/api/v1/dns/zone/{id}/record',
  access: reads,
  ...ofZone,
  query: listQuery(['host', 'type', 'target', 'ttl', 'id'], {
    'filter[id]': idField().optional(),
    'filter[type]': z.enum(recordTypes).optional(),
    'filter[host]': containing,
    'match[host]': containing,
    'match[target]': containing,
    /** The name or the value. */
    'match[text]': containing,
  }),
  output: recordSchema,
  list: true,
})

const number16 = wholeNumber(0, 65_535, 'Enter digits, from 0 to 65535').optional()
const text = z.string({ error: 'Must be text' }).max(20_000, 'This is too long').optional()

/** `target` is the whole value, or its last part where the other parts are given by name. */
export const recordInputSchema = z.object({
  type: z.string({ error: 'Choose a type' }).trim().toUpperCase().pipe(z.enum(recordTypes)),
  /** `@`, a name within the zone, or the full name. */
  host: text,
  target: text,
  ttl: ttlField.optional(),
  preference: number16,
  priority: number16,
  weight: number16,
  port: number16,
  service: text,
  protocol: text,
  flag: wholeNumber(0, 255, 'Enter digits, from 0 to 255').optional(),
  tag: text,
  value: text,
})
export type RecordInput = z.output<typeof recordInputSchema>

export const addRecord = defineEndpoint({
  name: 'dns.add-record',
  summary: 'Add a record. Its TTL applies to all the records of its name and type.',
  method: 'POST',
  path: '/api/v1/dns/record',
  access: writes,
  body: recordInputSchema.extend({ zone_id: idField() }),
  output: recordSchema,
  creates: true,
})

export const updateRecord = defineEndpoint({
  name: 'dns.update-record',
  summary: 'Change a record. What is left out stays.',
  method: 'POST',
  path: '/api/v1/dns/record/{id}',
  access: writes,
  ...ofRecord,
  body: recordInputSchema.partial().extend({ _force: forceField }),
  output: recordSchema,
})

export const deleteRecord = defineEndpoint({
  name: 'dns.delete-record',
  summary: 'Delete a record',
  method: 'DELETE',
  path: '/api/v1/dns/record/{id}',
  access: can('delete', 'dns'),
  ...ofRecord,
  query: z.object({ _force: forceField }),
  body: z.object({ _force: forceField }),
  output: z.null(),
})

export const largestZoneFileBytes = 4 * 1024 * 1024

const importSchema = z.object({
  text: z
    .string()
    .max(largestZoneFileBytes, 'A zone file can be at most 4 MiB')
    .regex(/\S/, 'Paste a zone file, or choose one'),
  /** `replace` also removes the records that the file lacks, and needs the permission to delete. */
  mode: z.enum(['merge', 'replace']).default('merge'),
})

/** Each list holds the first 100. */
const differenceSchema = z.object({
  added: z.array(recordDataSchema),
  removed: z.array(recordDataSchema),
  added_count: z.int(),
  removed_count: z.int(),
})
export type Difference = z.infer<typeof differenceSchema>

const remarkSchema = z.object({
  line: z.int(),
  text: z.string(),
  message: proseSchema,
  /** The line cannot be imported. Otherwise it was adapted, or is not needed. */
  unsupported: z.boolean(),
})
export type Remark = z.infer<typeof remarkSchema>

export const previewImport = defineEndpoint({
  name: 'dns.preview-import',
  summary: 'What importing a zone file would change',
  method: 'POST',
  path: '/api/v1/dns/zone/{id}/import/preview',
  effect: 'reads',
  access: writes,
  ...ofZone,
  body: importSchema,
  // JSON escapes tabs, quotes and line ends.
  largestBody: 2 * largestZoneFileBytes,
  output: differenceSchema.extend({
    serial: z.int(),
    /** The first 500, unsupported lines first. */
    remarks: z.array(remarkSchema),
    unsupported_count: z.int(),
    /** Why the zone would be invalid. It cannot be imported while there are any. */
    faults: z.array(z.string()),
    needs_force: z.boolean(),
  }),
  rateLimit: { max: 60, seconds: 60 },
})

export const importZone = defineEndpoint({
  name: 'dns.import',
  summary: 'Import a zone file, all of it or nothing',
  method: 'POST',
  path: '/api/v1/dns/zone/{id}/import',
  access: writes,
  ...ofZone,
  body: importSchema.extend({
    /** Without it, a file with unsupported lines is refused. */
    skip_unsupported: z.boolean().default(false),
    /** The preview's. The import is refused if the zone has changed since. */
    serial: z.int().optional(),
    _force: forceField,
  }),
  largestBody: 2 * largestZoneFileBytes,
  output: zoneSchema,
  rateLimit: { max: 60, seconds: 60 },
})

export const exportZone = defineEndpoint({
  name: 'dns.export',
  summary: 'The zone as a BIND zone file',
  method: 'GET',
  path: '/api/v1/dns/zone/{id}/export',
  access: reads,
  ...ofZone,
  download: 'text/dns',
  output: z.null(),
})

export const changeKinds = ['create', 'add', 'edit', 'delete', 'import', 'mail-provider', 'undo'] as const
export type ChangeKind = (typeof changeKinds)[number]

export const changeSchema = differenceSchema
  .extend({ id: z.int(), kind: z.enum(changeKinds), user: z.string().nullable(), created_at: timeSchema })
  .meta({ id: 'DnsChange' })
export type ZoneChange = z.infer<typeof changeSchema>

export const listChanges = defineEndpoint({
  name: 'dns.changes',
  summary: "A zone's history, newest first",
  method: 'GET',
  path: '/api/v1/dns/zone/{id}/change',
  access: reads,
  ...ofZone,
  query: listQuery(['id'], {}),
  output: changeSchema,
  list: true,
})

export const undoChange = defineEndpoint({
  name: 'dns.undo',
  summary: 'Take a change back, if the records that it added are still there',
  method: 'POST',
  path: '/api/v1/dns/change/{id}/undo',
  access: writes,
  owner: { param: 'id', table: 'dns_changes' },
  params: idParams,
  body: z.object({ _force: forceField }),
  output: zoneSchema,
})

import * as z from 'zod'
import { ttlField } from '#features/dns/contract.ts'
import { can, staffIn } from '#shared/access.ts'
import { defineEndpoint } from '#shared/api/endpoint.ts'
import { containing, listQuery } from '#shared/api/list-query.ts'
import { domainField } from '#shared/domain-name.ts'
import { idField, idParams } from '#shared/fields.ts'
import { readIp } from '#shared/ip-address.ts'

const ipError = 'Enter an IPv4 or IPv6 address'
export const ipField = z
  .string({ error: ipError })
  .max(100, ipError)
  .transform((typed) => readIp(typed) ?? '')
  .pipe(z.string().min(1, ipError))

export const reverseRecordSchema = z
  .object({
    /** The address's id. */
    id: z.int(),
    ip: z.string(),
    /** Such as `10.2.0.192.in-addr.arpa`. */
    host: z.string(),
    zone: z.string(),
    type: z.literal('PTR'),
    /** Null for an address that has no record. */
    target: z.string().nullable(),
    ttl: z.int(),
  })
  .meta({ id: 'ReverseRecord' })
export type ReverseRecord = z.infer<typeof reverseRecordSchema>

const list = {
  method: 'GET',
  access: can('read', 'dns'),
  query: listQuery(['id', 'ip', 'target'], { 'match[ip]': containing, 'match[target]': containing }),
  output: reverseRecordSchema,
  list: true,
} as const

export const listReverseRecords = defineEndpoint({
  ...list,
  name: 'reverse-dns.list',
  summary: 'The addresses that have a reverse record',
  path: '/api/v1/dns/reverse',
})

export const listReverseRecordsLegacy = defineEndpoint({
  ...listReverseRecords,
  name: 'reverse-dns.list-legacy',
  path: '/dns-reverse/0',
})

export const listAddresses = defineEndpoint({
  ...list,
  name: 'reverse-dns.addresses',
  summary: "The account's own addresses, with or without a reverse record",
  path: '/dns-reverse/get-rdns-ips',
})

export const listUnnamedAddresses = defineEndpoint({
  ...list,
  name: 'reverse-dns.unnamed',
  summary: 'The addresses that can be given a reverse record and have none',
  path: '/dns-reverse/new',
})

const ofAddress = {
  owner: { param: 'id', table: 'ip_addresses' },
  params: idParams,
  output: reverseRecordSchema,
}

export const getReverseRecord = defineEndpoint({
  name: 'reverse-dns.get',
  summary: 'One address, with its reverse record',
  method: 'GET',
  path: '/api/v1/dns/reverse/{id}',
  access: can('read', 'dns'),
  ...ofAddress,
})

export const getReverseRecordLegacy = defineEndpoint({
  ...getReverseRecord,
  name: 'reverse-dns.get-legacy',
  path: '/dns-reverse/{id}',
})

const nameSchema = z.object({ target: domainField, ttl: ttlField.optional() })

export const addReverseRecord = defineEndpoint({
  name: 'reverse-dns.add',
  summary: "Give one of the account's addresses a name",
  method: 'POST',
  path: '/dns-reverse',
  access: can('write', 'dns'),
  body: nameSchema.extend({ ip: ipField }),
  output: reverseRecordSchema,
  creates: true,
})

export const setReverseRecord = defineEndpoint({
  name: 'reverse-dns.set',
  summary: "Set an address's name",
  method: 'POST',
  path: '/dns-reverse/{id}',
  access: can('write', 'dns'),
  ...ofAddress,
  body: nameSchema,
})

export const updateReverseRecord = defineEndpoint({
  ...setReverseRecord,
  name: 'reverse-dns.update',
  method: 'PATCH',
  body: nameSchema.partial(),
})

export const deleteReverseRecord = defineEndpoint({
  name: 'reverse-dns.delete',
  summary: "Remove an address's name",
  method: 'DELETE',
  path: '/dns-reverse/{id}',
  access: can('delete', 'dns'),
  ...ofAddress,
})

export const assignAddress = defineEndpoint({
  name: 'reverse-dns.assign',
  summary: "Record that an address is an account's own",
  method: 'POST',
  path: '/api/v1/staff/ip-address',
  access: staffIn('operations'),
  body: z.object({ client_id: idField(), ip: ipField }),
  output: reverseRecordSchema,
  creates: true,
})

export const releaseAddress = defineEndpoint({
  name: 'reverse-dns.release',
  summary: 'Take an address back, and remove its reverse record',
  method: 'DELETE',
  path: '/api/v1/staff/ip-address/{id}',
  access: staffIn('operations'),
  params: idParams,
  output: z.null(),
})

export const listAssignedAddresses = defineEndpoint({
  ...list,
  name: 'reverse-dns.assigned',
  summary: "All accounts' addresses",
  path: '/api/v1/staff/ip-address',
  access: staffIn('operations'),
  output: z.object({
    id: z.int(),
    ip: z.string(),
    target: z.string().nullable(),
    client_id: z.int(),
    client: z.string(),
  }),
})

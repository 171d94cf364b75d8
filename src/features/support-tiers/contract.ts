import * as z from 'zod'
import { supportTierSchema } from '#features/tickets/contract.ts'
import { staffIn } from '#shared/access.ts'
import { defineEndpoint } from '#shared/api/endpoint.ts'
import { containing, listQuery } from '#shared/api/list-query.ts'
import { chatUrlField, isCallable } from '#shared/contact-fields.ts'
import { idField, idParams, line, wholeNumber } from '#shared/fields.ts'

const tierSchema = z.object({ ...supportTierSchema.shape, is_default: z.boolean() })
export type Tier = z.infer<typeof tierSchema>

const access = staffIn('support')
const path = '/api/v1/staff/support-tier'
const one = { access, path: `${path}/{id}`, params: idParams, output: tierSchema } as const
const body = z.object({
  name: line(50),
  response_hours: wholeNumber(1, 720, 'Enter 1 to 720 hours'),
  phone_numbers: z
    .union([z.string().max(1000), z.array(z.string().max(40)).transform((list) => list.join('\n'))])
    .transform((text) => [
      ...new Set(
        text
          .split(/[\n,;]/)
          .map((number) => number.trim())
          .filter(Boolean),
      ),
    ])
    .refine(
      (numbers) => numbers.length <= 10 && numbers.every(isCallable),
      'Enter up to 10 phone numbers, one to a line',
    )
    .default([]),
  chat_url: chatUrlField.default(null),
  is_default: z.boolean().default(false),
})

export const listTiers = defineEndpoint({
  name: 'support-tiers.list',
  summary: 'The support tiers',
  method: 'GET',
  path,
  access,
  output: z.array(tierSchema),
})
export const addTier = defineEndpoint({
  name: 'support-tiers.add',
  summary: 'Add a support tier',
  method: 'POST',
  path,
  access,
  body,
  output: tierSchema,
  creates: true,
})
export const changeTier = defineEndpoint({
  ...one,
  name: 'support-tiers.change',
  summary: 'Change a support tier',
  method: 'PUT',
  body,
})
export const deleteTier = defineEndpoint({
  ...one,
  name: 'support-tiers.delete',
  summary: 'Delete a support tier. Its accounts get the default.',
  method: 'DELETE',
})

const accountSchema = z.object({
  id: z.int(),
  name: z.string(),
  email: z.string().nullable(),
  support_tier_id: z.int().nullable(),
})
export type TierAccount = z.infer<typeof accountSchema>

export const listTierAccounts = defineEndpoint({
  name: 'support-tiers.accounts',
  summary: 'Accounts with their tiers, and the address of an owner. Null is the default tier.',
  method: 'GET',
  path: '/api/v1/staff/support-tier-account',
  access,
  query: listQuery(['name'], { 'match[text]': containing }),
  output: accountSchema,
  list: true,
})

export const assignTier = defineEndpoint({
  name: 'support-tiers.assign',
  summary: "Set the account's support tier",
  method: 'PUT',
  path: '/api/v1/staff/client/{id}/support-tier',
  access,
  params: idParams,
  body: z.object({ support_tier_id: idField().nullable() }),
  output: z.null(),
})

import * as z from 'zod'
import { anyone } from '#shared/access.ts'
import { defineEndpoint } from '#shared/api/endpoint.ts'
import { optionalLine } from '#shared/fields.ts'

export const referencePath = '/api-reference'

const fieldSchema = z.object({
  /** The parts of an object are named with dots. */
  name: z.string(),
  /** Such as `integer`, `string[]` or `"open" | "paid"`. */
  type: z.string(),
  required: z.boolean(),
})
export type Field = z.infer<typeof fieldSchema>

const callSummarySchema = z.object({
  name: z.string(),
  summary: z.string(),
  method: z.string(),
  path: z.string(),
  /** The body's `_action`. */
  action: z.string().nullable(),
  access: z.string(),
})
export type CallSummary = z.infer<typeof callSummarySchema>

export const callSchema = callSummarySchema.extend({
  params: z.array(fieldSchema),
  query: z.array(fieldSchema),
  /** Null for a call without a JSON body. */
  body: z.array(fieldSchema).nullable(),
  reply: z.array(fieldSchema),
  traits: z.array(z.enum(['list', 'upload', 'download', 'spends_money', 'session_only'])),
})
export type CallDescription = z.infer<typeof callSchema>

export const listCalls = defineEndpoint({
  name: 'api-reference.list',
  summary: "The API's calls",
  method: 'GET',
  path: '/api/v1/call',
  access: anyone,
  output: z.array(callSummarySchema),
})

export const getCall = defineEndpoint({
  name: 'api-reference.get',
  summary: 'A call of the API, with its fields',
  method: 'GET',
  path: '/api/v1/call/{name}',
  access: anyone,
  params: z.object({ name: optionalLine(100) }),
  output: callSchema,
})

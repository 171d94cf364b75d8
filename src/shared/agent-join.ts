import * as z from 'zod'
import { agentFields } from './agent-fields.ts'
import { line, wholeNumber } from './fields.ts'

export const joinPath = '/api/v1/host/join'

/** What an agent tells the portal that it joins. */
export const joinSchema = z.object({
  join_token: line(100),
  port: wholeNumber(1, 65_535, 'Must be a port from 1 to 65535'),
  fingerprint: agentFields.fingerprint,
  token: agentFields.token,
})

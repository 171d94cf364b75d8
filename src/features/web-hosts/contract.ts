import * as z from 'zod'
import { ipField } from '#features/reverse-dns/contract.ts'
import { anyone, staffIn } from '#shared/access.ts'
import { defineEndpoint } from '#shared/api/endpoint.ts'
import { containing, listQuery } from '#shared/api/list-query.ts'
import { joinPath, joinSchema } from '#shared/agent-join.ts'
import { orNull } from '#shared/blank-fields.ts'
import { idField, idParams, line, proseSchema, timeSchema, wholeNumber } from '#shared/fields.ts'

const access = staffIn('operations')
/** How many moves one call starts, so that a host is not made to back up all of its sites at once. */
export const drainBatch = 25

export const webHostSchema = z
  .object({
    id: z.int(),
    name: z.string(),
    location_id: z.int(),
    location: z.string(),
    driver: z.enum(['sandbox', 'agent']),
    ip: z.string(),
    temp_domain_suffix: z.string(),
    php_versions: z.array(z.string()),
    installers: z.array(z.string()),
    capacity: z.int(),
    site_count: z.int(),
    accepts_sites: z.boolean(),
    panel_url: z.string().nullable(),
  })
  .meta({ id: 'WebHost' })
export type WebHostDetail = z.infer<typeof webHostSchema>

const capacity = wholeNumber(1, 100_000, 'Must be from 1 to 100000')
const suffixField = line(180)
  .toLowerCase()
  .transform((typed) => typed.replace(/^\*?\.|\.$/g, ''))
  .pipe(
    z
      .string()
      .regex(/^([a-z\d]([a-z\d-]{0,61}[a-z\d])?\.)+[a-z][a-z\d-]+$/, 'Enter a domain like web1.example.net'),
  )
const ofHost = { access, params: idParams, path: '/api/v1/staff/host/{id}', output: webHostSchema } as const

export const listWebHosts = defineEndpoint({
  name: 'web-hosts.list',
  summary: 'The machines that run sites, with how full each is',
  method: 'GET',
  path: '/api/v1/staff/host',
  access,
  query: listQuery(['name', 'id'], { 'match[name]': containing }),
  output: webHostSchema,
  list: true,
})

export const getWebHost = defineEndpoint({
  ...ofHost,
  name: 'web-hosts.get',
  summary: 'One host',
  method: 'GET',
})

export const updateWebHost = defineEndpoint({
  ...ofHost,
  name: 'web-hosts.update',
  summary: 'Change how many sites a host holds or the domain of its new sites, or close it to new ones',
  method: 'PATCH',
  body: z.object({ capacity, temp_domain_suffix: suffixField, accepts_sites: z.boolean() }).partial(),
})

export const testWebHost = defineEndpoint({
  ...ofHost,
  name: 'web-hosts.test',
  summary: 'Ask a host about itself, and record the PHP versions and apps that it has now',
  method: 'POST',
  path: '/api/v1/staff/host/{id}/test',
})

export const removeWebHost = defineEndpoint({
  ...ofHost,
  name: 'web-hosts.remove',
  summary: 'Forget a host that no site is recorded on',
  method: 'DELETE',
  output: z.null(),
})

const hostedSiteSchema = z.object({
  id: z.int(),
  nickname: z.string(),
  domain: z.string(),
  client: z.string(),
  state: z.enum(['pending', 'creating', 'stable', 'failed']),
  /** How its latest move stands. */
  move_status: z.enum(['pending', 'running', 'succeeded', 'failed']).nullable(),
})
export type HostedSite = z.infer<typeof hostedSiteSchema>

export const listHostedSites = defineEndpoint({
  ...ofHost,
  name: 'web-hosts.sites',
  summary: "A host's sites",
  method: 'GET',
  path: '/api/v1/staff/host/{id}/site',
  query: listQuery(['id', 'domain'], { 'match[domain]': containing }),
  output: hostedSiteSchema,
  list: true,
})

export const drainWebHost = defineEndpoint({
  ...ofHost,
  name: 'web-hosts.drain',
  summary: `Close a host, and start moving up to ${drainBatch} of its sites to the emptiest hosts of its location`,
  method: 'POST',
  path: '/api/v1/staff/host/{id}/drain',
  output: z.object({
    started: z.int(),
    /** Not looked at yet: call again for these. */
    waiting: z.int(),
    left: z.array(z.object({ domain: z.string(), reason: proseSchema })),
  }),
})

const invitationSchema = z.object({ id: z.int(), name: z.string(), ip: z.string(), expires_at: timeSchema })
const invitations = { access, path: '/api/v1/staff/host-invitation', output: invitationSchema } as const

export const listHostInvitations = defineEndpoint({
  ...invitations,
  name: 'web-hosts.invitations',
  summary: 'The hosts whose agents have yet to join',
  method: 'GET',
  output: z.array(invitationSchema),
})

export const inviteHost = defineEndpoint({
  ...invitations,
  name: 'web-hosts.invite',
  summary: 'Describe a new host, and get the command that joins it. Its token works once, for a day.',
  method: 'POST',
  fresh: true,
  apiTokens: 'allowed',
  body: z.object({
    name: line(100),
    location_id: idField('Choose a location'),
    /** Where visitors reach its sites. */
    ip: ipField,
    /** Where the portal reaches its agent, if that is on a private network. */
    agent_ip: orNull(ipField),
    /** Each site gets a name under it. */
    temp_domain_suffix: suffixField,
    capacity,
  }),
  output: invitationSchema.extend({ token: z.string(), command: z.string() }),
  creates: true,
})

export const withdrawHostInvitation = defineEndpoint({
  ...invitations,
  name: 'web-hosts.withdraw-invitation',
  summary: "Make a host's token useless",
  method: 'DELETE',
  path: '/api/v1/staff/host-invitation/{id}',
  params: idParams,
  output: z.null(),
})

export const joinHost = defineEndpoint({
  name: 'web-hosts.join',
  summary:
    'Called by `porthole agent --join`. The portal calls the agent back, at the address that staff gave.',
  method: 'POST',
  path: joinPath,
  access: anyone,
  body: joinSchema,
  output: z.object({ name: z.string() }),
  creates: true,
  rateLimit: { max: 60, seconds: 60 },
})

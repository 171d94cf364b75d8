import * as z from 'zod'
import { listSitePackages, packageSchema } from '#features/catalog/contract.ts'
import { datashareSchema } from '#features/datashares/contract.ts'
import { imageSchema } from '#features/hypervisors/contract.ts'
import { purchaseSchema, purchaseTerms } from '#features/orders/contract.ts'
import { resizeService } from '#features/renewals/contract.ts'
import { listServices, serviceSchema } from '#features/services/contract.ts'
import { anyone, can } from '#shared/access.ts'
import { defineEndpoint } from '#shared/api/endpoint.ts'
import { taskSchema } from '#shared/api/live.ts'
import { hostnameField } from '#shared/domain-name.ts'
import { amountSchema, dateSchema, idField, idParams, line, termField, timeSchema } from '#shared/fields.ts'
import type { PowerStatus } from './rules.ts'

export const serverType = 'virt-guest'
export const serversPerAccount = 100
export const snapshotsPerServer = 3
export const consolePath = '/api/v1/console'
export const ticketSeconds = 30

export function serverScreenPath(id: number): string {
  return `/cloud-servers/${id}`
}

const powerStatusSchema: z.ZodType<PowerStatus> = z.enum(['running', 'stopped', 'unknown'])

export const serverSchema = z
  .object({
    ...serviceSchema.shape,
    hostname: z.string(),
    /** Read from its host for this reply. `unknown` when the host does not say. */
    power_status: powerStatusSchema,
    is_host_reachable: z.boolean(),
    networking: z.boolean(),
    cpu: z.int(),
    /** Megabytes. */
    ram: z.int(),
    disk_space: z.int(),
    os: imageSchema,
    host: z.string(),
    is_sandbox: z.boolean(),
    addresses: z.array(
      z.object({ ip: z.string(), prefix: z.int(), gateway: z.string(), nameservers: z.array(z.string()) }),
    ),
    mac: z.string(),
    has_console: z.boolean(),
    has_console_log: z.boolean(),
    can_change_root_password: z.boolean(),
    /** The work that is under way on it. Nothing else starts until that ends. */
    task: taskSchema.nullable(),
  })
  .meta({ id: 'CloudServer' })
export type Server = z.infer<typeof serverSchema>

export const serverDetailSchema = z.object({
  ...serverSchema.shape,
  datashare: datashareSchema.nullable(),
  /** Outgoing traffic in megabytes, in the month that began on `since`. */
  bandwidth: z.object({
    used: z.int(),
    allowance: z.int(),
    since: dateSchema,
    /** For each begun `profile.unit` past the allowance. Both are null where that is free. */
    overage_fee: amountSchema.nullable(),
    profile: z.object({ name: z.string(), unit: z.string() }).nullable(),
  }),
})
export type ServerDetail = z.infer<typeof serverDetailSchema>

export const listSizes = defineEndpoint({
  ...listSitePackages,
  name: 'cloud-servers.sizes',
  summary: 'The sizes of cloud server, cheapest first',
  path: '/api/v1/package/cloud-server',
  output: packageSchema.extend({ hourly_fee: amountSchema }),
})

export const listServerLocations = defineEndpoint({
  name: 'cloud-servers.locations',
  summary: 'Where cloud servers run, with the sizes that each place has room for now',
  method: 'GET',
  path: '/api/v1/cloud-server-location',
  access: anyone,
  output: z.array(
    z.object({
      id: z.int(),
      location: z.string(),
      location_code: z.string(),
      is_sandbox: z.boolean(),
      package_ids: z.array(z.int()),
      os_ids: z.array(z.int()),
    }),
  ),
})

const login = {
  os_id: idField('Choose an image'),
  /** The root password is made here, and shared as a datashare. */
  use_password: z.boolean().default(false),
  ssh_key_ids: z.array(idField()).max(50).default([]),
}

export const orderServer = defineEndpoint({
  name: 'cloud-servers.order',
  summary: 'Order a cloud server. With no room for it, the answer is 409 and nothing is charged.',
  method: 'POST',
  path: '/api/v1/cloud-server',
  access: can('write', 'orders'),
  body: z.object({
    cloud_id: idField('Choose a location'),
    package_id: idField('Choose a size'),
    hostname: hostnameField,
    ...login,
    /** Months that are paid in advance. Without it the server is billed afterwards, by the hour. */
    term: termField.optional(),
    ...purchaseTerms,
  }),
  output: purchaseSchema,
  creates: true,
  spendsMoney: true,
})

export const listServers = defineEndpoint({
  ...listServices,
  name: 'cloud-servers.list',
  summary: 'The cloud servers that have not been deleted, newest first',
  path: '/api/v1/cloud-server',
  query: listServices.query.omit({ 'filter[type]': true }),
  output: serverSchema,
})

const ofServer = { owner: { param: 'id', table: 'cloud_servers', column: 'service_id' }, params: idParams }
const reading = { ...ofServer, method: 'GET', access: can('read', 'services') } as const
const started = z.object({ task: taskSchema })
const changing = { ...ofServer, method: 'POST', access: can('write', 'services'), output: started } as const
const acting = { ...changing, path: '/service/{id}' } as const
const forcible = z.object({ force: z.boolean().default(false) })

export const getServer = defineEndpoint({
  ...reading,
  name: 'cloud-servers.get',
  summary: 'One cloud server',
  path: '/api/v1/cloud-server/{id}',
  output: serverDetailSchema,
})

export const startServer = defineEndpoint({
  ...acting,
  name: 'cloud-servers.start',
  summary: 'Start a cloud server',
  action: 'start',
})

export const stopServer = defineEndpoint({
  ...acting,
  name: 'cloud-servers.stop',
  summary: 'Shut a cloud server down, or with `force` cut its power. It is still billed.',
  action: 'stop',
  body: forcible,
})

export const rebootServer = defineEndpoint({
  ...acting,
  name: 'cloud-servers.reboot',
  summary: 'Shut a cloud server down and start it again, or with `force` cycle its power',
  action: 'reboot',
  body: forcible,
})

export const enableNetworking = defineEndpoint({
  ...acting,
  name: 'cloud-servers.enable-networking',
  summary: 'Connect a cloud server to the network',
  action: 'enable-networking',
})

export const disableNetworking = defineEndpoint({
  ...acting,
  name: 'cloud-servers.disable-networking',
  summary: 'Cut a cloud server off from the network. Its console still works.',
  action: 'disable-networking',
})

export const resizeServer = defineEndpoint({
  ...acting,
  name: 'cloud-servers.resize',
  summary: 'Move a service to another size. A cloud server that runs is restarted.',
  owner: resizeService.owner,
  action: 'resize',
  body: resizeService.body,
  /** There is no task where no machine has to change. */
  output: z.object({ task: taskSchema.nullable(), invoice_id: z.int().nullable() }),
  spendsMoney: true,
})

export const readConsoleLog = defineEndpoint({
  ...acting,
  name: 'cloud-servers.console-log',
  summary: 'The last 64 KB that a cloud server wrote to its serial console',
  action: 'console-log',
  effect: 'reads',
  output: z.object({ log: z.string() }),
})

export const openConsole = defineEndpoint({
  ...changing,
  name: 'cloud-servers.console',
  summary: `A ticket for one connection to the WebSocket at ${consolePath}?ticket=…, within ${ticketSeconds} seconds`,
  path: '/api/v1/cloud-server/{id}/console',
  output: z.object({ ticket: z.string(), expires_at: timeSchema }),
  rateLimit: { max: 30, seconds: 60 },
})

export const resetRootPassword = defineEndpoint({
  ...changing,
  name: 'cloud-servers.reset-password',
  impersonation: 'refused',
  summary: "Give root a new password, in the server's datashare. One that runs is restarted.",
  path: '/api/v1/cloud-server/{id}/root-password',
})

export const rebuildServer = defineEndpoint({
  ...changing,
  name: 'cloud-servers.rebuild',
  summary: 'Erase a cloud server and its snapshots, and install an image. It keeps its addresses.',
  path: '/api/v1/cloud-server/{id}/rebuild',
  access: can('delete', 'services'),
  body: z.object(login),
})

export const snapshotSchema = z.object({
  id: z.int(),
  label: z.string(),
  is_ready: z.boolean(),
  created_at: timeSchema,
})
export type Snapshot = z.infer<typeof snapshotSchema>

export const listSnapshots = defineEndpoint({
  ...reading,
  name: 'cloud-servers.snapshots',
  summary: "A cloud server's snapshots, newest first",
  path: '/api/v1/cloud-server/{id}/snapshot',
  output: z.array(snapshotSchema),
})

export const takeSnapshot = defineEndpoint({
  ...changing,
  name: 'cloud-servers.take-snapshot',
  summary: "Keep a cloud server's disk as it is now, on the same host",
  path: '/api/v1/cloud-server/{id}/snapshot',
  body: z.object({ label: line(100) }),
  output: started.extend(snapshotSchema.shape),
  creates: true,
})

const ofSnapshot = {
  ...changing,
  access: can('delete', 'services'),
  params: idParams.extend({ snapshotId: idField() }),
} as const

export const restoreSnapshot = defineEndpoint({
  ...ofSnapshot,
  name: 'cloud-servers.restore-snapshot',
  summary: 'Put the disk back as it was. What was written since is lost.',
  path: '/api/v1/cloud-server/{id}/snapshot/{snapshotId}/restore',
})

export const deleteSnapshot = defineEndpoint({
  ...ofSnapshot,
  name: 'cloud-servers.delete-snapshot',
  summary: 'Delete a snapshot',
  method: 'DELETE',
  path: '/api/v1/cloud-server/{id}/snapshot/{snapshotId}',
})

export const chartRanges = ['day', 'week', 'month'] as const

export const getServerMetrics = defineEndpoint({
  ...reading,
  name: 'cloud-servers.metrics',
  summary: 'Averages of what a cloud server used. A stretch without readings has no point.',
  path: '/api/v1/cloud-server/{id}/metrics',
  query: z.object({ range: z.enum(chartRanges).default('day') }),
  output: z.object({
    from: timeSchema,
    to: timeSchema,
    step_seconds: z.int(),
    /** `cpu` is a percentage of all its processors, and the rest are bytes a second. */
    points: z.array(
      z.object({
        time: timeSchema,
        cpu: z.number(),
        disk_read: z.number(),
        disk_written: z.number(),
        received: z.number(),
        sent: z.number(),
      }),
    ),
  }),
})
